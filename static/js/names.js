// After `[[`, the editor offers names: the note's own headings, and then the campaign's.
"use strict";
{
  const field = document.getElementById("text");
  const list = document.getElementById("offered");
  let asked = 0;

  const typed = () => field.value.slice(Math.max(field.selectionEnd - 80, 0), field.selectionEnd).match(/\[\[([^[\]|\n]*)$/)?.[1];
  const current = () => list.querySelector("[aria-selected=true]");

  async function offer() {
    const [words, mine] = [typed(), ++asked];
    if (words === undefined) return close();
    const reply = await app.ask(`${list.dataset.url}?q=${encodeURIComponent(words)}`).then((reply) => reply.json(), () => []);
    if (mine !== asked) return;
    const headings = [...field.value.matchAll(/^#{2,6} +([^[\]|#\n]+)$/gm)].map((found) => [found[1].trim(), "Heading"]);
    const own = headings.filter(([name]) => name.toLowerCase().includes(words.toLowerCase())).slice(0, 4);
    list.replaceChildren(...[...own, ...reply].slice(0, 8).map(option));
    list.hidden = !list.firstChild;
    if (list.firstChild) choose(list.firstChild), place();
  }

  function option([link, kind], number) {
    const row = Object.assign(document.createElement("div"), { id: `offered-${number}`, textContent: link.split("|").pop() });
    row.setAttribute("role", "option");
    row.dataset.link = link;
    row.append(Object.assign(document.createElement("small"), { className: "muted", textContent: kind }));
    return row;
  }

  function choose(row) {
    for (const each of list.children) each.setAttribute("aria-selected", each === row);
    field.setAttribute("aria-activedescendant", row.id);
  }

  /** A textarea does not say where its caret is, so an unseen twin is measured. */
  function place() {
    const twin = Object.assign(document.createElement("div"), { className: "twin", textContent: field.value.slice(0, field.selectionEnd) });
    const [{ font, padding }, box] = [getComputedStyle(field), field.getBoundingClientRect()];
    Object.assign(twin.style, { font, padding, width: `${field.clientWidth}px`, left: `${box.left}px`, top: `${box.top - field.scrollTop}px` });
    const caret = twin.appendChild(Object.assign(document.createElement("span"), { textContent: "." }));
    document.body.append(twin);
    const { left, top, bottom } = caret.getBoundingClientRect();
    twin.remove();
    const fits = bottom + list.offsetHeight + 6 < innerHeight;
    Object.assign(list.style, { left: `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`, top: `${fits ? bottom + 6 : top - list.offsetHeight}px` });
  }

  function take(row) {
    const end = field.selectionEnd;
    field.setSelectionRange(end - typed().length, end + (field.value.slice(end, end + 80).match(/^[^[\]\n]*\]\]/)?.[0].length ?? 0));
    typeInto(field, `${row.dataset.link}]]`);
  }

  function close() {
    asked += 1;
    list.hidden = true;
    field.removeAttribute("aria-activedescendant");
  }

  field.addEventListener("input", offer);
  for (const name of ["blur", "pointerdown"]) field.addEventListener(name, close);
  field.addEventListener("keydown", (event) => {
    if (list.hidden || typed() === undefined) return close();
    if (event.key === "ArrowDown") choose(current().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") choose(current().previousSibling ?? list.lastChild);
    else if (event.key === "Enter" || event.key === "Tab") take(current());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  list.addEventListener("pointerdown", (event) => {
    event.preventDefault(); // which keeps the focus in the text
    const row = event.target.closest("[data-link]");
    if (row) take(row);
  });
}

// The GM screen's one dialog, filled from the server by whichever button opens it.
"use strict";

const panel = document.getElementById("panel");

async function openPanel(url) {
  const handler = (_, { xhr }) => {
    if (xhr.status !== 200) return htmx.trigger(document.body, "htmx:responseError", { xhr });
    panel.close();
    document.body.append(document.getElementById("toast")); // which may have been moved inside
    panel.innerHTML = xhr.responseText;
    panel.showModal();
    htmx.process(panel);
    const field = hasKeyboard && panel.querySelector("[data-typing], #improvise [name=name]");
    if (!field) return;
    field.focus();
    field.select();
  };
  await htmx.ajax("GET", url, { source: panel, handler }).catch(() => {});
}

function onBackdrop({ target, clientX: x, clientY: y }) {
  const box = target === panel && panel.getBoundingClientRect();
  return box && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}

document.addEventListener("click", (event) => {
  if (event.detail > 1) return;
  const url = event.target.closest("[data-panel]")?.dataset.panel;
  if (url) inTurn(() => openPanel(url));
  else if (onBackdrop(event)) panel.close();
});

// Enter in a field presses the button that it names, not the form's first.
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.enter) return;
  event.preventDefault();
  document.getElementById(event.target.dataset.enter).click();
});

/** A key presses whatever in the dialog shows it. */
function pressInPanel(event) {
  const control = [...panel.querySelectorAll("[data-key]:not([type=text])")].find((each) => each.dataset.key === app.key(event));
  control?.click();
  return control;
}
panel.addEventListener("keydown", (event) => !app.typing(event) && !event.repeat && pressInPanel(event) && event.preventDefault());

// Ticking the last target that a power can take uses it.
panel.addEventListener("change", ({ target: { form, checked, dataset } }) => {
  const full = form?.querySelectorAll("[data-target]:checked").length === Number(form?.dataset.most);
  if (checked && full && "target" in dataset) form.requestSubmit();
});

// In Add enemies, the name narrows the bestiary. With no HP typed, Enter takes the one that fits best.
const plainText = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** 0 for the whole name, 1 for its start, 2 for the start of a later word, and 3 for anywhere. */
function distance(name, typed) {
  const starts = (text) => plainText(text).startsWith(typed);
  return [plainText(name) === typed, starts(name), name.split(/[ -]/).some(starts), true].indexOf(true);
}

panel.addEventListener("input", ({ target }) => {
  if (!target.matches("#improvise [name=name]")) return;
  const typed = plainText(target.value);
  const known = [...panel.querySelectorAll("#known button")];
  for (const each of known) each.hidden = !plainText(each.textContent).includes(typed);
  const [best] = known.filter((each) => typed && !each.hidden).sort((a, b) => distance(a.textContent, typed) - distance(b.textContent, typed));
  for (const each of known) each.classList.toggle("btn-primary", each === best);
});
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#improvise [name=name]")) return;
  const best = panel.querySelector("#known .btn-primary");
  if (!best || ["spades", "diamonds", "clubs", "hearts"].some((suit) => Number(event.target.form[suit].value) !== 0)) return;
  event.preventDefault();
  best.click();
});

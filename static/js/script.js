// An adventure's text: the GM screen's scene panel, and links read in place.
"use strict";
{
  const peek = document.getElementById("peek");
  const UNSHOWN = ".unshown, .backlinks, .note-path, .chip, button, nav, summary, header, .page-head";
  const offer = Object.assign(document.createElement("button"), { className: "btn btn-sm btn-primary show-selected", name: "words", textContent: "Show these words" });
  let key = "";
  let latest = 0;
  let pressed = "";
  let aside = Boolean(document.getElementById("scene-fold"));

  async function load(url) {
    const mine = ++latest;
    const reply = await app.ask(url).catch(() => null);
    const html = reply?.ok ? await reply.text() : null;
    const panel = document.getElementById("script");
    if (mine !== latest) return;
    if (html === null) return (key = "?"); // the next change tries again
    const old = panel.firstElementChild;
    if (old && html.includes(`data-place="${old.dataset.place}"`)) return app.show(old, html);
    const focused = panel.contains(document.activeElement);
    panel.innerHTML = html;
    panel.scrollTop = 0;
    if (focused) panel.querySelector("[aria-current]")?.focus();
  }

  /** The text moves as a fight begins and ends. A tip under the fight's button is for that fight. */
  function keepPlace(panel) {
    const fold = panel.closest("details");
    if (Boolean(fold) === aside) return;
    aside = !aside;
    const button = [...panel.querySelectorAll(".cue")].find((each) => each.value === pressed);
    const next = button?.nextElementSibling;
    const after = next?.querySelector("[data-panel]") ? next.nextElementSibling : next; // That skips Forecast it.
    const tip = fold && after?.matches("[data-kind=tip]") ? after : null;
    if (tip) fold.open = tip.open = true;
    const [box, place] = [fold ?? panel, tip ?? button];
    if (place) box.scrollTop += place.getBoundingClientRect().top - box.getBoundingClientRect().top - 40;
  }

  function follow() {
    const panel = document.getElementById("script");
    if (panel) keepPlace(panel);
    const now = document.querySelector("[data-script-key]")?.dataset.scriptKey ?? "";
    if (!panel || now === key) return;
    key = now;
    load(panel.firstElementChild?.dataset.again ?? panel.dataset.url);
  }

  document.addEventListener("click", async (event) => {
    pressed = event.target.closest("#script .cue")?.value ?? pressed;
    const look = event.target.closest("button[data-look]");
    if (look) load(look.dataset.look);
    if (event.target === peek || event.target.closest("#peek [form]")) peek.close();
    const link = event.target.closest("[data-peek]");
    if (!link || !peek) return;
    event.preventDefault();
    await htmx.ajax("GET", link.href + (document.getElementById("script-form") ? "&live" : ""), peek);
    if (!peek.open) peek.showModal();
    peek.scrollTop = 0;
  });
  /** Words that are selected in a note can be shown, but for those that are the GM's alone. */
  function offerSelection() {
    const selection = getSelection();
    const holder = selection.rangeCount && selection.getRangeAt(0).commonAncestorContainer;
    const inside = holder && (holder.closest ? holder : holder.parentElement);
    const note = !selection.isCollapsed && inside?.closest("#script, #peek");
    if (!note || inside.closest(UNSHOWN)) return offer.remove();
    const range = selection.getRangeAt(0);
    const copy = range.cloneContents();
    for (const part of copy.querySelectorAll(UNSHOWN)) part.remove();
    for (const part of copy.querySelectorAll("p, li, tr, div, h2, h3, h4, h5, h6")) part.after("\n");
    offer.value = copy.textContent.replace(/\n\s*\n/g, "\n\n").trim();
    if (!offer.value) return offer.remove();
    const { right, bottom } = [...range.getClientRects()].pop();
    Object.assign(offer.style, { left: `${Math.min(right, innerWidth - 140)}px`, top: `${Math.min(bottom + 6, innerHeight - 44)}px` });
    (note === peek ? peek : document.body).append(offer);
  }

  if (document.getElementById("script-form")) {
    offer.setAttribute("form", "script-form");
    offer.onpointerdown = (event) => event.preventDefault(); // which would end the selection
    offer.onclick = () => setTimeout(() => getSelection().removeAllRanges());
    document.addEventListener("selectionchange", offerSelection);
  }
  document.addEventListener("change", ({ target }) => target.matches("[data-look]") && load(target.value));
  document.addEventListener("app:shown", follow);
  follow();
}

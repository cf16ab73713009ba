// Unsaved writing in a form with `data-drafts` outlives its tab, and is offered back.
"use strict";

/** As if typed, so that the browser's own undo takes it back. */
function typeInto(field, words) {
  field.focus();
  document.execCommand("insertText", false, words);
}

{
  const form = document.querySelector("[data-drafts]");
  const { text } = form.elements;
  // These fields say what the writing began from, so that a draft still notices a clash.
  const bases = form.dataset.bases.split(" ").map((name) => form.elements[name]);
  const ownDraft = form.dataset.drafts + Date.now(); // each tab keeps its own
  const saved = "unsaved" in form.dataset ? null : text.defaultValue;
  let safe = true;

  const keep = () => {
    try {
      if (text.value === saved) localStorage.removeItem(ownDraft);
      else localStorage[ownDraft] = JSON.stringify([text.value, bases.map((field) => field.value), new Date().toLocaleString()]);
      safe = true;
    } catch {
      safe = false;
    }
  };

  const offer = (name, words, from, when) => {
    const notice = document.getElementById("draft").content.firstElementChild.cloneNode(true);
    notice.querySelector("b").textContent = when;
    notice.onclick = ({ target }) => {
      if (!target.matches("button")) return;
      if (target.value) {
        [from].flat().forEach((value, place) => (bases[place].value = value));
        text.select();
        typeInto(text, words);
      }
      if (safe) localStorage.removeItem(name);
      notice.remove();
    };
    form.before(notice);
  };

  // A new adventure has another name once it is saved, so the whole campaign's drafts are compared.
  const campaign = form.dataset.drafts.replace(/\w+ $/, "");
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(campaign))) {
    const [words, from, when] = JSON.parse(localStorage[name]);
    if (words === text.value || words.trim() === form.dataset.stored) localStorage.removeItem(name);
    else if (name.startsWith(form.dataset.drafts)) offer(name, words, from, when);
  }

  text.addEventListener("input", keep);
  form.addEventListener("submit", () => (safe = true));
  addEventListener("beforeunload", (event) => safe || event.preventDefault());
  keep();
}

// What is typed into a form and not yet saved is still there when this tab comes back to it.
"use strict";

{
  const key = `drafts ${location.pathname}`;
  const fieldsOf = (part) => [...part.querySelectorAll("input:not([type=hidden]):not([type=file]), textarea, select")];
  const state = (field) => (field.matches("[type=checkbox], [type=radio]") ? "checked" : "value");
  const original = (field) => {
    if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value;
    return state(field) === "checked" ? field.defaultChecked : field.defaultValue;
  };
  const unsaved = (part) => part.querySelector(".is-invalid") || fieldsOf(part).some((field) => field[state(field)] !== original(field));
  let finished;

  document.addEventListener("submit", ({ target }) => (finished = target));
  document.addEventListener("click", ({ target }) => target.closest("[data-cancel]") && (finished = target.closest("form")));
  document.addEventListener("input", () => (finished = null)); // The Back button can revive a page.

  addEventListener("pagehide", () => {
    const parts = [...document.querySelectorAll(".editing, [data-draft]")].filter((part) => part !== finished && unsaved(part));
    // With its markup, a form keeps what it was opened with, and so still notices a clash.
    const drafts = parts.map((part) => [part.id, part.outerHTML, fieldsOf(part).map((field) => field[state(field)])]);
    if (drafts.length) sessionStorage.setItem(key, JSON.stringify(drafts));
    else sessionStorage.removeItem(key);
  });

  for (const [id, html, values] of JSON.parse(sessionStorage.getItem(key)) ?? []) {
    if (!document.getElementById(id)) continue;
    document.getElementById(id).outerHTML = html;
    const part = document.getElementById(id);
    fieldsOf(part).forEach((field, place) => (field[state(field)] = values[place]));
    if (!part.querySelector(".unsaved")) {
      part.insertAdjacentHTML("afterbegin", '<p class="unsaved notice notice-warning no-print">What you typed here is not saved yet.</p>');
    }
    part.closest("details")?.setAttribute("open", "");
    htmx.process(part);
  }
}

// What is typed into a sheet and not yet saved is still there when this tab comes back to it.
"use strict";

{
  const key = `drafts ${location.pathname}`;
  const fieldsOf = (part) => [...part.querySelectorAll("input:not([type=hidden]), textarea, select")];
  const original = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value ?? "";
  const unsaved = (part) => part.querySelector(".is-invalid") || fieldsOf(part).some((field) => field.value !== original(field));
  let sent;

  document.addEventListener("submit", ({ target }) => (sent = target));

  addEventListener("pagehide", () => {
    const parts = [...document.querySelectorAll(".editing, [data-draft]")].filter((part) => part !== sent && unsaved(part));
    // With its markup, a form keeps what it was opened with, and so still notices a clash.
    const drafts = parts.map((part) => [part.id, part.outerHTML, fieldsOf(part).map((field) => field.value)]);
    sessionStorage.setItem(key, JSON.stringify(drafts));
  });

  for (const [id, html, values] of JSON.parse(sessionStorage.getItem(key)) ?? []) {
    if (!document.getElementById(id)) continue;
    document.getElementById(id).outerHTML = html;
    const part = document.getElementById(id);
    fieldsOf(part).forEach((field, place) => (field.value = values[place]));
    htmx.process(part);
  }
}

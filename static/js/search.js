// The search box: Ctrl+K anywhere, and "/" where that is not the command bar's key.
"use strict";

{
  const box = document.getElementById("search");
  const form = box.querySelector("form");
  const field = form.elements.q;
  const hits = () => [...box.querySelectorAll("a")];

  const open = (event) => {
    event.preventDefault();
    if (!box.open) box.showModal();
    field.focus();
    field.select();
    if (field.value) htmx.trigger(form, "search-now");
  };

  document.getElementById("search-link").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const key = app.key(event).toLowerCase();
    const slash = key === "/" && !app.typing(event) && !document.querySelector("#bar, dialog[open]");
    if (slash || (key === "k" && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey)) open(event);
  });

  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return event.key.length === 1 && !app.typing(event) && field.focus();
    event.preventDefault();
    const stops = [field, ...hits()];
    stops[(stops.indexOf(event.target) + step + stops.length) % stops.length].focus();
  });

  // Enter opens the first hit for what is typed now, which may not have arrived yet.
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await htmx.ajax("GET", form.action, { target: "#search-found", values: { q: field.value } });
    hits()[0]?.click();
  });

  // A hit may be further down this very page. A click outside closes the box too.
  box.addEventListener("click", ({ target }) => (target.closest("a") || target === box) && box.close());
}

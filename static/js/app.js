// What every page shares: notices, dialogs, and following the server.
"use strict";

const app = {
  /** Show one sentence at the foot of the page, above any open dialog. */
  toast(text) {
    const toast = document.getElementById("toast");
    (document.querySelector("dialog[open]") || document.body).append(toast);
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(app.toastTimer);
    app.toastTimer = setTimeout(() => (toast.hidden = true), 7000);
  },

  /** True when a key press is meant for a field or the browser, not for a shortcut. */
  typing(event) {
    const field = "input:not([type=checkbox], [type=radio]), textarea, select";
    return event.ctrlKey || event.metaKey || event.altKey || event.target.matches(field);
  },

  /**
   * Keep the element with `data-follow="URL"` and `data-version` up to date. The server answers
   * URL?version=N with 204, or with the element anew. (Event streams would use up the six
   * connections that a browser allows itself, and its POSTs would hang.)
   */
  async follow() {
    const shown = () => document.querySelector("[data-follow]");
    const { follow, version } = shown()?.dataset ?? {};
    if (follow && !document.hidden) {
      try {
        const url = new URL(follow, location);
        url.searchParams.set("version", version);
        const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(4000) };
        const reply = await fetch(url, options);
        if (reply.status === 403 || reply.status === 404) return location.reload();
        if (!reply.ok) throw new Error(reply.statusText);
        const html = await reply.text();
        // A reply is dropped if the page moved on while it travelled.
        if (html && shown()?.dataset.version === version) app.show(shown(), html);
        document.getElementById("offline").hidden = true;
      } catch {
        document.getElementById("offline").hidden = false;
      }
    }
    setTimeout(app.follow, 300);
  },

  /** Morph an element into new HTML, keeping the focus and whatever is being typed. */
  show(element, html) {
    const callbacks = {
      // Parts with the same `data-same` have not changed.
      beforeNodeMorphed: (old, fresh) => !old.dataset?.same || old.dataset.same !== fresh.dataset?.same,
      beforeAttributeUpdated: (name, node) =>
        !(name === "open" || name === "checked" || (name === "value" && node.matches("input[type=text]"))),
    };
    Idiomorph.morph(element, html.trim(), { callbacks });
    htmx.process(element);
    element.dispatchEvent(new Event("app:shown", { bubbles: true }));
  },
};

// A failed request is never swallowed. 422 is a form with its errors, to be shown in place.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 422) return;
  detail.shouldSwap = true;
  detail.isError = false;
});
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const sentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  app.toast((sentence && xhr.responseText) || `That did not work (error ${xhr.status}).`);
});
document.addEventListener("htmx:sendError", () => app.toast("Companion is not answering. Is it still running?"));

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();
  if (target.closest("[data-close]")) target.closest("dialog").close();
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (copier) {
    const field = document.getElementById(copier.dataset.copy);
    field.select();
    await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
    copier.textContent = "Copied";
  }
});

// A section that is edited in place takes the focus, and Escape gives it up.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches(".editing")) (target.querySelector(".is-invalid") ?? target.querySelector(".form-control")).focus();
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") target.closest(".editing")?.querySelector("[hx-get]").click();
});

// In each list of links, the longest that leads to this page is the current one.
for (const nav of document.querySelectorAll(".topbar nav, .tabs")) {
  const leading = [...nav.querySelectorAll("a")].filter((link) => location.pathname.startsWith(link.pathname));
  leading.sort((a, b) => b.pathname.length - a.pathname.length)[0]?.setAttribute("aria-current", "page");
}
app.follow();

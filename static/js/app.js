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
    const field = "input:not([type=checkbox]):not([type=radio]), textarea, select";
    return event.ctrlKey || event.metaKey || event.altKey || event.target.matches(field);
  },

  /** The key pressed. Where a layout has no Latin letter, plain digit or slash, it goes by position. */
  key({ key = "", code, shiftKey }) {
    if (key.length !== 1) return key;
    if (key > "\u024f" && /^Key/.test(code)) return code[3].toLowerCase();
    if (/^Digit/.test(code) && !shiftKey) return code[5];
    return code === "Slash" && key === "." ? "/" : key;
  },

  /** Polls, since event streams would use up a browser's six connections, and its POSTs would hang. */
  async follow() {
    const shown = document.querySelector("[data-follow]");
    if (shown && !document.hidden) {
      document.getElementById("offline").hidden = await app.catchUp(shown).then(() => true, () => false);
    }
    setTimeout(app.follow, 300);
  },

  /**
   * Update the element with `data-follow="URL"` and `data-version`. The server answers
   * URL?version=N with 204, or with the element anew. With no URL, the page itself is asked for.
   */
  async catchUp(shown) {
    const { follow, version } = shown.dataset;
    const { search } = location;
    const url = new URL(follow, location);
    url.searchParams.set("version", version);
    const reply = await app.ask(url);
    const text = await reply.text();
    if (reply.status === 403 || reply.status === 404) {
      // What is being written about a deleted hero can still be copied, or saved after an undo.
      return document.querySelector(".editing") ? app.toast(text) : location.reload();
    }
    if (!reply.ok) throw new Error(reply.statusText);
    const movedOn = !shown.isConnected || shown.dataset.version !== version || location.search !== search;
    if (!text || movedOn) return;
    const page = !follow && new DOMParser().parseFromString(text, "text/html");
    app.show(shown, page ? page.querySelector("[data-follow]").outerHTML : text);
  },

  async ask(url, options = {}, patience = 4000) {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), patience);
    const reply = await fetch(url, { ...options, headers: { ...options.headers, "HX-Request": "true" }, signal: limit.signal });
    app.serverTime = Date.parse(reply.headers.get("Date")); // A TV's own clock can be anything.
    return reply;
  },

  fail(status, type, text) {
    app.toast((type?.startsWith("text/plain") && text) || `That did not work (error ${status}).`);
  },

  /** An undo or a restore can bring back what an error page stands in for. */
  async retry() {
    const reply = !document.hidden && (await app.ask(location).catch(() => null));
    if (reply?.ok) location.reload();
    else setTimeout(app.retry, 2000);
  },

  /** Morph an element into new HTML, keeping the focus and whatever is being typed. */
  show(element, html) {
    const callbacks = {
      beforeNodeMorphed(old, fresh) {
        old.typedIn = old.value !== old.defaultValue && "defaultValue" in old;
        // Parts with the same `data-same` have not changed.
        return !old.matches?.("[data-keep]") && (!old.dataset?.same || old.dataset.same !== fresh.dataset?.same);
      },
      beforeAttributeUpdated(name, node) {
        if (name === "checked") return Boolean(node.closest("[data-keep-edits]"));
        // A form keeps its `once`, or the halves of a double click could pass for two requests.
        return name === "value" ? !node.typedIn && node.name !== "once" : name !== "open";
      },
    };
    Idiomorph.morph(element, html.trim(), { callbacks });
    if (html.includes(" hx-")) htmx.process(element);
    element.dispatchEvent(new Event("app:shown", { bubbles: true }));
  },
};

// A failed request is never swallowed. 422 is a form with its errors, to be shown in place.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 422) return;
  detail.shouldSwap = true;
  detail.isError = false;
});
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => app.fail(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
document.addEventListener("htmx:sendError", () => app.toast("Companion is not answering. Is it still running?"));
document.addEventListener("htmx:timeout", () => app.toast("Companion did not answer in time. If nothing has changed, try again."));

// Such a form follows other tabs until it is touched.
document.addEventListener("input", ({ target }) => target.closest("[data-keep-edits]")?.setAttribute("data-keep", ""));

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
  if (!target.matches(".editing")) return;
  target.scrollIntoView({ block: "nearest", behavior: "instant" });
  (target.querySelector(".is-invalid") ?? target.querySelector(".form-control")).focus();
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") target.closest(".editing")?.querySelector("[hx-get]").click();
});

// A list's filters go into the address, where a poll, a reload and the Back button find them.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches(".filters, [data-filters]") && detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});

/** In each list of links, the longest that leads to this page is the current one. */
function markCurrentLinks() {
  for (const nav of document.querySelectorAll(".topbar nav, .tabs")) {
    const leads = (path) => path && location.pathname.startsWith(path);
    const leading = [...nav.querySelectorAll("a")].filter((link) => leads(link.pathname) || leads(link.dataset.also));
    leading.sort((a, b) => b.pathname.length - a.pathname.length)[0]?.setAttribute("aria-current", "page");
  }
}
document.querySelector(".page")?.addEventListener("app:shown", markCurrentLinks);
markCurrentLinks();
app.follow();
if (document.querySelector("[data-retry]")) app.retry();

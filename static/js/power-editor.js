// The server redraws the rule's choices, line and read-back. An answer that is on its way when
// something more is typed would draw over it, so it is dropped: a new request follows.
"use strict";

const editor = document.getElementById("rule-editor");
editor.addEventListener("input", () => htmx.trigger(editor, "htmx:abort"));

// A click must not be dropped with its request, so it goes with each one until it is drawn.
let clicked = {};
editor.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.matches("button")) clicked = { [target.name]: target.value };
  Object.assign(detail.parameters, clicked);
});
editor.addEventListener("htmx:afterSwap", () => (clicked = {}));

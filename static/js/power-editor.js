// The server redraws the rule's choices, line and read-back. An answer that is on its way when
// something more is typed would draw over it, so it is dropped: a new request follows.
"use strict";

const editor = document.getElementById("rule-editor");
editor.addEventListener("input", () => htmx.trigger(editor, "htmx:abort"));

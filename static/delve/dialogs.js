// iOS has no <dialog> before 15.4. pages.css shows one that is `open`.
"use strict";

if (!window.HTMLDialogElement) {
  HTMLElement.prototype.showModal = function () { this.setAttribute("open", ""); };
  HTMLElement.prototype.close = function () { this.removeAttribute("open"); };
}

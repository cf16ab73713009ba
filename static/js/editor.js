// Writing a note. inserts.js has its buttons, names.js its links, and writing.js keeps the drafts.
"use strict";

const form = document.getElementById("editor");
const { text } = form.elements;

async function addPictures(files) {
  for (const file of [...files]) {
    const body = new FormData();
    body.set("file", file);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    const reply = await fetch(form.dataset.paste, { method: "POST", body, headers: { "HX-Request": "true" } });
    const answer = await reply.text();
    reply.ok ? insert(text, `¶¶![](${answer})¶¶`) : app.toast(answer);
  }
}

function goToLine() {
  const line = location.hash.match(/^#line-(\d+)/)?.[1];
  if (!line) return;
  const end = text.value.split("\n", line).join("\n").length;
  text.setSelectionRange(end, end);
  text.blur();
  text.focus(); // which scrolls to the caret
  history.replaceState(null, "", location.pathname);
}

const takeFiles = (event) => {
  const { files, types } = event.clipboardData ?? event.dataTransfer;
  if (!files.length || types.includes("text/plain")) return;
  event.preventDefault();
  addPictures(files);
};
text.onpaste = text.ondrop = takeFiles;
text.addEventListener("keydown", (event) => event.defaultPrevented || continueQuotation(text, event));
text.onscroll = () => {
  const preview = document.getElementById("preview");
  preview.scrollTop = (text.scrollTop / (text.scrollHeight - text.clientHeight)) * (preview.scrollHeight - preview.clientHeight);
};
form.onclick = ({ target }) => target.dataset.insert && insert(text, target.dataset.insert);
form.onchange = ({ target }) => {
  if (target === text) return;
  target.files ? addPictures(target.files) : insert(text, target.value);
  target.value = "";
};
form.onsubmit = () => {
  form.action = `#line-${text.value.slice(0, text.selectionEnd).split("\n").length}`;
};
onkeydown = (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.querySelector(".btn-primary").click();
};
onhashchange = goToLine;
goToLine();

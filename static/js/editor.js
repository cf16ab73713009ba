// Writing an adventure: inserts and pasted pictures. writing.js keeps the drafts.
"use strict";

const form = document.getElementById("editor");
const { text } = form.elements;

function insert(pattern) {
  const { value, selectionStart: from, selectionEnd: to } = text;
  const [before, hint = "", after = ""] = pattern.replace(/¶/g, "\n").split(/[«»]/);
  const head = before.startsWith("\n") ? before.slice(value.slice(0, from).match(/\n?\n?$/)[0].length) : before;
  const chosen = value.slice(from, to);
  const words = head.includes(">") ? chosen.replace(/\n/g, "\n> ") || hint : chosen || hint;
  typeInto(text, head + (hint ? words : "") + after);
  if (hint) text.setSelectionRange(from + head.length, from + head.length + words.length);
}

async function addPictures(files) {
  for (const file of [...files]) {
    const body = new FormData();
    body.set("file", file);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    const reply = await fetch(form.dataset.paste, { method: "POST", body, headers: { "HX-Request": "true" } });
    const answer = await reply.text();
    reply.ok ? insert(`¶¶![«»](${answer})¶¶`) : app.toast(answer);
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
text.onscroll = () => {
  const preview = document.getElementById("preview");
  preview.scrollTop = (text.scrollTop / (text.scrollHeight - text.clientHeight)) * (preview.scrollHeight - preview.clientHeight);
};
form.onclick = ({ target }) => target.dataset.insert && insert(target.dataset.insert);
form.onchange = ({ target }) => {
  if (target === text) return;
  target.files ? addPictures(target.files) : insert(target.value);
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

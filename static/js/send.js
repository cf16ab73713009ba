// Sending commands from a live screen, one at a time, and showing what comes back.
"use strict";

const live = () => document.getElementById("live");
const hasKeyboard = matchMedia("(pointer: fine)").matches; // or a focused field covers the screen
const visit = Math.random().toString(36).slice(2);
let sending = Promise.resolve();
let patience = 8000; // ms, after which a stalled command is given up
let underWay = 0;
let updates = 0;
let pressed; // the button of the click that is being handled
let shownStep = expected().step;

/** Run a move after those already under way, so that quick keys act in order on a fresh screen. */
function inTurn(move) {
  underWay += 1;
  const report = (error) => void setTimeout(() => { throw error; });
  return (sending = sending.then(move).catch(report).then(() => (underWay -= 1)));
}

/** What the screen shows now. With it the server knows a late request, and a repeated one. */
function expected() {
  const step = document.getElementById("step")?.dataset.step ?? 0;
  return { once: `${visit}-${updates}`, step, turn: live().dataset.turn };
}

/** Resolves to whether the command was carried out. */
async function post(source, values, url = live().dataset.action) {
  const { version } = live().dataset;
  const fields = Object.entries(values).flatMap(([name, value]) => [value ?? []].flat(2).map((each) => [name, each]));
  // The server leaves out the parts that the screen has.
  const held = [...live().querySelectorAll("[id][data-same]")].map((part) => part.dataset.same).join(" ");
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "X-Held": held };
  let reply, text;
  try {
    const asked = app.ask(url, { method: "POST", body: new URLSearchParams(fields), headers }, patience);
    for (const slot of document.querySelectorAll("[data-error]")) slot.textContent = "";
    reply = await asked;
    text = await reply.text();
  } catch ({ name }) {
    return void htmx.trigger(document.body, name === "AbortError" ? "htmx:timeout" : "htmx:sendError");
  }
  if (reply.ok) await arrive(text, source, version);
  else if (reply.status === 422) complain(source, text, reply.headers.has("X-Forceable") && values);
  else app.fail(reply.status, reply.headers.get("Content-Type"), text);
  return reply.ok;
}

async function arrive(html, source, sentAt) {
  if (!source.matches("[data-repeats]")) source.closest("dialog")?.close();
  if (document.activeElement.closest("dialog:not([open])")) document.activeElement.blur(); // or Enter is lost on it
  if (source.id !== "bar") source.reset?.();
  // If a poll has changed the screen meanwhile, the reply no longer fits it.
  if (live().dataset.version === sentAt) app.show(live(), html);
  else await app.catchUp(live()).catch(() => {});
  offerCardField();
}

function offerCardField() {
  if (hasKeyboard && document.activeElement === document.body) document.querySelector("[data-wanted]")?.focus();
}

/** Beside the field where there is one, and what was typed stays. */
function complain(source, reason, forceable) {
  const slot = source.closest("form")?.querySelector("[data-error]") ?? source.closest("dialog")?.querySelector("[data-error]");
  if (slot?.isConnected) slot.textContent = reason;
  else app.toast(reason);
  if (forceable) offerToForce(slot?.isConnected ? slot : document.getElementById("toast"), source, forceable);
  if (!slot?.isConnected) return;
  if (hasKeyboard) source.querySelector("#cards")?.select(); // so that the right card replaces it
  slot.scrollIntoView({ block: "nearest" });
}

function offerToForce(slot, source, { line }) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "btn btn-sm ms-2", textContent: "Do it anyway" });
  button.addEventListener("click", () => inTurn(async () => {
    document.getElementById("toast").hidden = true;
    if (await post(source, { ...expected(), line: [line, "force"].flat() })) source.reset?.();
  }));
  slot.append(button);
}

/** The values of the fields that a button names in `data-after`. */
function after(button) {
  const fields = (button?.dataset.after?.split(" ") ?? []).map((id) => document.getElementById(id));
  return fields.filter((field) => field && (field.type !== "checkbox" || field.checked)).map((field) => (field.dataset.prefix ?? "") + field.value);
}

function buttonRequest(button) {
  const values = { ...expected(), line: [button.dataset.do, ...after(button)], action: button.dataset.action };
  return () => post(button, values);
}

/** With the button's own value in its place, which an older browser's FormData leaves out. */
function fieldsOf(form, button) {
  const stand = Object.assign(document.createElement("input"), { type: "hidden", name: button?.name ?? "", value: button?.value ?? "" });
  if (button?.hasAttribute("form")) stand.setAttribute("form", form.id); // The button stands outside it.
  button?.after(stand);
  const data = new FormData(form);
  stand.remove();
  return data;
}

function formRequest(form, button) {
  const data = fieldsOf(form, button);
  const line = [button?.dataset.verb ?? "", ...data.getAll("line"), ...after(button)];
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
  const values = { ...fields, ...expected(), line };
  return () => post(form, values, form.getAttribute("action") ?? undefined);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  pressed = button;
  setTimeout(() => (pressed = undefined));
  // The second half of a double click would land on whatever the first half brought up.
  if (event.detail > 1 && !button.matches("[data-repeats]")) return event.preventDefault();
  if (event.detail) button.blur(); // so that Enter stays the obvious next move
  if (button.matches("[data-repeats]")) inTurn(() => buttonRequest(button)());
  else if (button.dataset.do) inTurn(buttonRequest(button));
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-send]:not(#bar)")) return;
  event.preventDefault();
  // iOS names the submitter only from 15.4.
  inTurn(formRequest(event.target, event.submitter ?? (pressed?.form === event.target ? pressed : undefined)));
});

document.addEventListener("app:shown", () => {
  updates += 1;
  // Cards that were being typed for a step that has passed are not this one's.
  const cards = document.getElementById("cards");
  if (cards && expected().step !== shownStep) cards.value = "";
  shownStep = expected().step;
  document.getElementById("news").textContent = `${live().dataset.news ?? ""} ${document.querySelector("#now h2")?.textContent ?? ""}`;
});
offerCardField();

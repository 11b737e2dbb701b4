// The forms that keeper makes of a command's params: chips, steppers and the keypad.

import { refusal, send, sendForm, tell } from "./link.js";
import { close } from "./sheet.js";
import { $, $$, state } from "./show.js";

const pad = $("#pad").content.firstElementChild;
const pressed = (field) => $$('[aria-pressed="true"]', field);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let taps = 0;
let isFresh = false; // the keypad's first key replaces what the field held

function valuesOf(field) {
  const chips = pressed(field).sort((a, b) => (a.dataset.tap ?? 0) - (b.dataset.tap ?? 0));
  const input = $("input, textarea", field);
  const typed = input?.type === "file" ? input.files[0]?.name : input?.value;
  return [...chips.map((chip) => chip.value), ...(typed ? [typed] : [])];
}

const gathered = (fields) => Object.fromEntries(fields.map((each) => [each.name, valuesOf(each)]));
const ownFields = (form) => $$("fieldset", form).filter((each) => !each.closest(".other"));

function explain(form, errors) {
  for (const [key, text] of Object.entries(errors)) {
    const field = ownFields(form).find((each) => each.name === key);
    const said = Object.assign(refusal(text), { role: "alert" });
    if (field) field.append(said);
    else $(".submit", form).before(said);
    field?.closest("details")?.setAttribute("open", "");
    if (field) $("input, textarea", field)?.setAttribute("aria-invalid", "true");
  }
  $(".refusal", form)?.scrollIntoView({ block: "center" });
}

export async function submit(element, submitter) {
  const panel = element.closest(".panel");
  const form = {
    ...JSON.parse(element.dataset.asked),
    values: gathered(ownFields(element)),
    others: $$(".other", element).map((other) => gathered($$("fieldset", other))),
    download: submitter?.name === "download",
  };
  pad.remove();
  for (const each of $$(".refusal", element)) each.remove();
  for (const each of $$("[aria-invalid]", element)) each.removeAttribute("aria-invalid");
  const [file, chosenIn] = [$("[type=file]", element)?.files[0], panel.dataset.state ?? state()];
  const asked = { with: JSON.stringify({ form, state: chosenIn, file: file?.name }) };
  const answer = await (file
    ? send(`/upload?${new URLSearchParams(asked)}`, file)
    : sendForm(form, chosenIn));
  if ("state" in panel.dataset) panel.dataset.state = state();
  if (!answer.ok) return explain(element, answer.errors ?? { "": answer.failure });
  if ("stays" in element.dataset || !state()) {
    $("details", element)?.removeAttribute("open");
    tell(answer, element.nextElementSibling);
    element.nextElementSibling.focus();
  } else {
    close();
    tell(answer);
  }
}

function narrow(field) {
  const typed = field.matches(".text:has(.long)") ? folded($("input", field).value) : "";
  for (const chip of $$(".chips button", field)) {
    chip.hidden = chip.ariaPressed !== "true" && !folded(chip.value).includes(typed);
  }
}

function choose(chip, field) {
  const isOn = chip.ariaPressed !== "true";
  const input = $("input, textarea", field);
  if (!("several" in field.dataset)) for (const each of pressed(field)) each.ariaPressed = false;
  Object.assign(chip, { ariaPressed: isOn }).dataset.tap = ++taps;
  if (input) input.value = "";
  narrow(field);
  if (isOn) chip.scrollIntoView({ block: "nearest" });
}

function typedInto(field) {
  if (!("several" in field.dataset)) for (const each of pressed(field)) each.ariaPressed = false;
  narrow(field);
}

function step(input, by) {
  const { low = -Infinity, high = Infinity, start } = input.dataset;
  const held = input.value || input.dataset.now;
  const now = !held && start ? start - by : Number(held || 0);
  if (Number.isNaN(now)) return;
  const next = Math.min(Math.max(now + by, low), high);
  input.value = input.value.startsWith("+") && next >= 0 ? `+${next}` : next;
}

function openPad(input) {
  isFresh = true;
  input.parentElement.after(pad);
}

function addAnother(button) {
  const other = Object.assign(document.createElement("div"), { className: "other fields" });
  pad.remove();
  for (const field of $$(":scope > [data-repeats]", button.form)) {
    const copy = other.appendChild(field.cloneNode(true));
    for (const each of pressed(copy)) each.ariaPressed = false;
    for (const input of $$("input", copy)) input.value = "";
    $(".refusal", copy)?.remove();
    narrow(copy);
  }
  button.before(other);
  other.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const [button, field] = [target.closest("button"), target.closest("form.fields fieldset")];
  const input = field && $("input", field);
  if (button?.matches(".another")) addAnother(button);
  else if (!field) return;
  else if (button?.ariaPressed) choose(button, field);
  else if (button?.dataset.types === "") pad.remove();
  else if (button) {
    const { by, types } = button.dataset;
    if (by) step(input, Number(by));
    else if (types === "⌫") input.value = input.value.slice(0, -1);
    else input.value = (isFresh ? "" : input.value) + types;
    isFresh = false;
    typedInto(field);
  } else if (target.matches(".stepper input")) {
    openPad(target);
    pad.scrollIntoView({ block: "center" });
  }
});

// A form that cannot go without a number opens with the keypad under it.
document.addEventListener("opened", ({ detail: panel }) => {
  const wanted = $$("form.fields > [data-required]:not(:has(.chips)) .stepper input", panel);
  const empty = wanted.find((each) => !each.value && !each.dataset.now);
  if (empty) openPad(empty);
});

document.addEventListener("input", ({ target }) => {
  const field = target.closest("form.fields fieldset");
  if (field) typedInto(field);
});

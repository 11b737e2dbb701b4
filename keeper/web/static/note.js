// The half-written note, which is kept in the browser for each campaign until it is saved.

import { sendForm, tell } from "./link.js";
import { $, $$, campaign } from "./show.js";

export const note = $("#note textarea");
const save = $("#note button");
const newestNote = () => $$('#log [data-thing="note"] .prose').at(-1);
const entryOf = (prose) => prose?.closest("li").dataset.entry ?? "0";
let whose = campaign();

// A browser may refuse to store anything, and play must go on.
function stored(key, text) {
  try {
    if (text !== undefined) localStorage.setItem(`${key} ${whose}`, text);
    return localStorage.getItem(`${key} ${whose}`) ?? "";
  } catch {
    return "";
  }
}

function setDraft(text) {
  if (note.value !== text) note.value = text;
  stored("note", text);
  stored("sent", "");
}

// Gives whether it is saved.
export async function saveNote() {
  if (save.disabled) return false;
  const text = note.value;
  stored("sent", entryOf(newestNote()));
  const answer = await sendForm({ command: "note", values: { text } });
  tell(answer.errors && !answer.reply ? { failure: answer.errors.text } : answer);
  if (answer.ok && note.value === text) setDraft("");
  return answer.ok && !note.value;
}

// A note may have been saved, and the answer lost on its way back.
function catchUp() {
  save.disabled = Boolean($(".question"));
  save.textContent = save.disabled ? "Answer first. Your note will wait." : "Save note";
  if (whose !== campaign()) {
    whose = campaign();
    note.value = stored("note");
  }
  const [newest, after] = [newestNote(), stored("sent")];
  const isNewer = after && Number(entryOf(newest)) > Number(after);
  if (isNewer && newest.textContent === note.value.trim()) setDraft("");
}

note.addEventListener("input", () => setDraft(note.value));
addEventListener("storage", () => (note.value = stored("note")));
document.addEventListener("moved", catchUp);
note.value = stored("note");
catchUp();

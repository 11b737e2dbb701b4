// Talks to keeper: sends actions, watches for other players' lines, and says when it cannot.

import { $, $$, arrange, fill, say, spoken, state, update } from "./show.js";

const POLL = 1000;
const PATIENCE = 5000;
const SETTLING = 300; // the second half of a double tap must not land on the next state's button
const GONE = "Keeper is not answering. Is keeper web still running? Your note is kept here.";
const RESTARTED = "Keeper was started again. Open the new address that it printed.";

let sending = false;
let settled = 0;
let actions = 0;
let advising;

export const isSettling = () => sending || performance.now() < settled;

function trouble(text) {
  if ($("#trouble").textContent !== text) $("#trouble").textContent = text;
}

// Gives null if there is nothing new, and throws what the player should be told.
export async function ask(address, options) {
  let response, text;
  try {
    response = await fetch(address, options);
    text = await response.text();
  } catch {
    trouble(GONE);
    throw new Error(GONE);
  }
  trouble(response.status === 403 ? RESTARTED : "");
  if (!response.ok) throw new Error(response.status === 403 ? RESTARTED : text);
  return text ? JSON.parse(text) : null;
}

export function showWorking() {
  document.body.ariaDisabled = true;
  document.body.classList.add("working");
}

export function settle() {
  settled = performance.now() + SETTLING;
  document.body.ariaDisabled = true;
  document.body.classList.remove("working");
  const end = () => {
    if (performance.now() < settled) setTimeout(end, 10);
    else if (!document.body.matches(".working")) document.body.ariaDisabled = null;
  };
  end();
}

// Sends an action, and brings the page up to date. Gives keeper's answer, or else `failure`.
export async function send(address, body) {
  if (sending) return { failure: "Keeper is still at work on your last tap." };
  sending = true;
  actions += 1;
  clearTimeout(advising);
  showWorking();
  let answer;
  try {
    answer = await ask(address, { method: "POST", body });
    if (answer.parts) {
      if (answer.state !== state()) fill($("#reply"), "");
      answer.news = update(answer);
    }
  } catch (error) {
    answer = { failure: error.message };
  }
  sending = false;
  settle();
  advise();
  return answer;
}

export function refusal(text) {
  const paragraph = Object.assign(document.createElement("p"), { className: "refusal" });
  paragraph.textContent = text;
  return paragraph;
}

// Shows what an action gave beside its facts, under the log unless it is told where.
export function tell(answer, where = $("#reply")) {
  const isSaid = where.id === "reply" && answer.failure === $("#trouble").textContent;
  fill(where, answer.reply ?? "");
  if (answer.failure && !isSaid) where.append(refusal(answer.failure));
  say(answer.news ?? "", spoken(where));
  for (const link of $$("a[download]", where)) link.click();
  arrange();
}

export const sendLine = (line, more) =>
  send("/line", JSON.stringify({ line, state: state(), ...more }));

export const sendForm = (form, chosenIn = state()) =>
  send("/form", JSON.stringify({ form, state: chosenIn }));

// Highlights the move that the bot would play. It is asked for apart, as that can take a while.
export function advise() {
  clearTimeout(advising);
  if (!$("#moves [data-advised]")) return;
  const began = [actions, state()].join();
  advising = setTimeout(async () => {
    const advice = await ask("/advice").catch(() => null);
    if (!advice || began !== [actions, state()].join()) return;
    for (const button of $$("#moves [data-advised] button")) {
      const isAdvised = (button.dataset.means ?? button.dataset.line) === advice.line;
      button.classList.toggle("advice", isAdvised);
      button.ariaDescription = isAdvised ? "Advised" : null;
    }
  }, 30);
}

export async function look() {
  if (sending || document.hidden) return;
  const began = actions;
  const address = `/state?seen=${state()}`;
  const now = await ask(address, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (!now || began !== actions) return;
  const moved = now.state !== state();
  const news = update(now);
  if (!moved) return;
  fill($("#reply"), "");
  settle();
  say(news);
  arrange();
  advise();
}

export async function watch() {
  await look();
  setTimeout(watch, POLL);
}

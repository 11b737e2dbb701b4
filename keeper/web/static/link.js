// Talks to keeper: sends actions, watches for other players' lines, and says when it cannot.

import { $, fill, say, showNewest, state, update } from "./show.js";

const POLL = 1000;
const PATIENCE = 5000;
const SETTLING = 300; // the second half of a double tap must not land on the next state's button
const GONE = "Keeper is not answering. Is keeper web still running? Your note is kept here.";
const RESTARTED = "Keeper was started again. Open the new address that it printed.";

let sending = false;
let settled = 0;
let actions = 0;

export const isSettling = () => sending || performance.now() < settled;

function trouble(text) {
  if ($("#trouble").textContent !== text) $("#trouble").textContent = text;
}

// Gives null if there is nothing new, and throws what the player should be told.
async function ask(address, options) {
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

function settle() {
  settled = performance.now() + SETTLING;
  document.body.setAttribute("aria-disabled", "true");
  const end = () => {
    if (performance.now() < settled) setTimeout(end, 10);
    else if (!sending) document.body.removeAttribute("aria-disabled");
  };
  setTimeout(end, SETTLING);
}

// Gives whether it was accepted.
export async function send(address, body) {
  if (sending) return false;
  sending = true;
  actions += 1;
  document.body.setAttribute("aria-disabled", "true");
  document.body.classList.add("working");
  const reply = $("#book").open ? $("#found") : $("#reply");
  let accepted = false;
  try {
    const answer = await ask(address, { method: "POST", body });
    fill($("#reply"), "");
    fill(reply, answer.reply);
    say(update(answer), reply);
    for (const link of reply.querySelectorAll("a[download]")) link.click();
    accepted = answer.ok;
  } catch (error) {
    if (reply.id === "found" || !$("#trouble").textContent) {
      fill(reply, '<p class="refusal"></p>');
      reply.firstChild.textContent = error.message;
      say("", reply);
    }
  }
  sending = false;
  settle();
  document.body.classList.remove("working");
  showNewest();
  if (reply.id === "found" && reply.firstChild) {
    reply.focus();
    $(".leaves").scrollTop = 0;
  }
  return accepted;
}

export const play = (line) => send("/line", JSON.stringify({ line, state: state() }));

export async function look(onNews) {
  if (sending || document.hidden) return;
  const began = actions;
  const address = `/state?seen=${state()}`;
  const now = await ask(address, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (!now || began !== actions) return;
  if (now.state !== state()) {
    fill($("#reply"), "");
    settle();
  }
  say(update(now));
  onNews();
}

export async function watch(onNews) {
  await look(onNews);
  setTimeout(watch, POLL, onNews);
}

export function offers(line) {
  return ask(`/offers?${new URLSearchParams({ line })}`).catch(() => []);
}

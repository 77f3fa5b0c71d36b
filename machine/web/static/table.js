// Sends each click to the server, and swaps in the boards that come back. The rules are all there, and none are here.
import { glide, measure, moveFocus, onDrop } from "./motion.js";
import { remember, stored, store } from "./storage.js";

const link = location.pathname;
const title = document.title;
const pace = document.getElementById("pace");
const DOUBLE_CLICK_MS = 450;
const RETRY_MS = 1000;
const HIDDEN_POLL_MS = 3000;

let following = new AbortController();
let sending = false;
let lastClick = { time: -Infinity, frame: "", value: "" };
let queued = [];

const board = () => document.getElementById("board");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const picks = () => new URLSearchParams(new FormData(document.getElementById("move")));
const hasPicks = () => picks().toString() !== "";

function warn(text) {
  const banner = document.getElementById("connection");
  banner.textContent = text;
  banner.hidden = !text;
}

// The server ignores a move that it has already made, so any request can safely be sent again.
async function ask(path, options) {
  for (;;) {
    try {
      const reply = await fetch(link + path, options);
      const text = await reply.text();
      if (reply.status !== 429 && reply.status !== 503) {
        const page = new DOMParser().parseFromString(text, "text/html");
        warn(reply.ok ? "" : (page.getElementById("problem")?.textContent ?? text));
        return reply.ok ? page : null;
      }
    } catch {
      if (options?.signal?.aborted) return null;
      warn("The server does not answer. Your game is safe, and this page keeps trying.");
    }
    await sleep(RETRY_MS);
  }
}

function show(next) {
  const old = board();
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const places = measure(old);
  const typed = [...old.querySelectorAll("[id^=field-]")].filter((field) => field.value !== field.defaultValue);
  const isNews = next.dataset.frame !== old.dataset.frame;
  old.replaceWith(next);
  for (const field of typed) {
    const again = document.getElementById(field.id);
    if (again) again.value = field.value;
  }
  if (focused || "summary" in next.dataset) refocus(next, focused);
  if (isNews && Number(pace.value)) glide(next, places);
  dress(isNews);
}

function refocus(next, was) {
  const same = [...next.querySelectorAll("button, input, select")].find((one) =>
    was?.id ? one.id === was.id : was?.name && one.name === was.name && one.value === was.value && !one.disabled,
  );
  const hinted = next.querySelector(".hint button");
  const first = next.querySelector("button.legal, .buttons .main");
  (hinted ?? same ?? first ?? next.querySelector(".controls")).focus({ preventScroll: true });
}

function dress(isNews) {
  const shown = board();
  for (const anchor of shown.querySelectorAll("[data-link]")) anchor.href = `${link}/${anchor.dataset.link}`;
  document.title = "toMove" in shown.dataset ? `Your turn · ${title}` : title;
  const isAsked = ("toMove" in shown.dataset && shown.querySelector(".own")) || shown.querySelector(".counting, .faults, .refusal");
  if (isAsked) shown.querySelector(".buttons").scrollIntoView({ block: "nearest" });
  const spoken = shown.querySelectorAll(isNews ? ".news, .status b, .refusal" : ".refusal, .hint, .faults");
  document.getElementById("spoken").textContent = [...spoken].map(inWords).join(" ");
}

function inWords(element) {
  const copy = element.cloneNode(true);
  for (const card of copy.querySelectorAll("[role=img]")) card.replaceWith(card.getAttribute("aria-label"));
  return copy.textContent;
}

// How long a board stays before the next: longer for more to read, and for cards that are about to go.
function pause() {
  const { dataset } = board();
  const lines = board().querySelectorAll(".log .new").length;
  const usual = dataset.mover === dataset.player ? 350 : 650;
  return (usual + 250 * Math.min(lines, 6) + ("still" in dataset ? 500 : 0)) * Number(pace.value);
}

// The count of a hand stays until the person is `goingOn`.
async function follow({ skipping = false, goingOn = false } = {}) {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  let due = performance.now() + pause();
  while (!signal.aborted) {
    if ("summary" in board().dataset && !goingOn) return;
    const query = picks();
    query.set("after", board().dataset.frame);
    if (skipping || !Number(pace.value)) query.set("skip", "");
    // A browser keeps only six connections to a server, so a tab that is out of sight holds none open.
    if (document.hidden) query.set("now", "");
    const page = await ask(`/board?${query}`, { signal });
    const next = page?.getElementById("board");
    if (next && !skipping && !goingOn && !("toMove" in board().dataset)) await sleep(due - performance.now());
    if (signal.aborted || !page) return;
    if (next) {
      show(next);
      due = performance.now() + pause();
    } else if (document.hidden) {
      await sleep(HIDDEN_POLL_MS);
    }
    skipping = goingOn = false;
  }
}

async function send(fields) {
  const body = picks();
  const frame = board().dataset.frame;
  for (const [name, value] of fields) body.append(name, value);
  body.set("frame", frame);
  following.abort();
  sending = true;
  document.body.classList.add("waiting");
  const next = (await ask("/move", { method: "POST", body }))?.getElementById("board");
  document.body.classList.remove("waiting");
  sending = false;
  if (next) {
    if (fields.some(([name]) => name === "command")) for (const form of board().querySelectorAll("form.row")) form.reset();
    show(next);
  }
  // Clicks that came meanwhile were meant for this board, so they count only if it still stands.
  if (board().dataset.frame !== frame) queued = [];
  if (queued.length) send(queued.shift());
  else follow();
}

function request(fields) {
  if (sending) queued.push(fields);
  else send(fields);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#board button");
  const pile = event.target.closest("[data-spot]");
  if (!button && pile && hasPicks()) request([["click", pile.dataset.spot]]);
  if (!button) return;
  if (event.detail > 1 && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS) {
    event.preventDefault();
    const isSameCard = button.dataset.card && button.value === lastClick.value;
    if (isSameCard && board().dataset.frame === lastClick.frame) request([["double", ""]]);
    return;
  }
  lastClick = { time: event.timeStamp, frame: board().dataset.frame, value: button.value };
  if (button.id === "skip") follow({ skipping: true });
  if (button.id === "go-on") follow({ goingOn: true });
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
});

document.addEventListener("submit", (event) => {
  if (!board().contains(event.target)) return;
  event.preventDefault();
  const { target: form, submitter } = event;
  request(form.id === "move" ? [[submitter.name, submitter.value]] : [...new FormData(form)]);
});

// A drag is a click on the card, and then one on where it was dropped.
onDrop((card, target) => {
  const spot = target.closest("button[name=click]")?.value ?? target.closest("[data-spot]")?.dataset.spot;
  if (card.ariaPressed !== "true") request([["click", card.value]]);
  if (spot) request([["click", spot]]);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.closest("input")) {
    board().querySelector("[name=undo]")?.click();
  }
  if (event.target.closest("input, select, dialog, .log") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  if (event.key === "Escape" && hasPicks()) request([]);
  if (event.key.startsWith("Arrow") && moveFocus(board(), event.key)) event.preventDefault();
});

document.getElementById("show-rules").addEventListener("click", async () => {
  const dialog = document.getElementById("rules");
  const page = await ask("/rules");
  if (!page) return;
  dialog.querySelector("div").replaceChildren(...page.body.childNodes);
  dialog.showModal();
});

document.addEventListener("visibilitychange", () => sending || follow());
pace.value = stored("pace") ?? pace.value;
pace.addEventListener("change", () => store("pace", pace.value));
remember(link, `${title}, ${document.querySelector("header").dataset.person}`);
dress(false);
follow();

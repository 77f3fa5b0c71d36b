// What this browser remembers: the pace, and its own seats. A browser may forbid that, and then it forgets.
const MOST_SEATS = 8;

export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`cardmachine.${name}`));
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`cardmachine.${name}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}

export function remember(link, title) {
  const others = (stored("seats") ?? []).filter((seat) => seat.link !== link);
  store("seats", [{ link, title }, ...others].slice(0, MOST_SEATS));
}

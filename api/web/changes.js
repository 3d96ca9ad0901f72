// The whole page is redrawn from what it knows, whenever any of that has changed.
let draw, timer;

export function onChange(listener) {
  draw = listener;
}

// changed is for news from the server, which comes in bursts.
export function changed() {
  timer ??= setTimeout(changedNow, 50);
}

// changedNow is for what the person does.
export function changedNow() {
  clearTimeout(timer);
  timer = undefined;
  draw();
}

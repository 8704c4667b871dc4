import './portal.css';

/** Keeps the page's `data-live` parts current. Without this script they show the state at load. */
function followPresence(): void {
  const parts = new Map(
    [...document.querySelectorAll<HTMLElement>('[data-live]')].map((part) => [
      part.dataset.live ?? '',
      part,
    ]),
  );
  if (parts.size === 0) return;
  const query = new URLSearchParams([...parts.keys()].map((name) => ['part', name])).toString();
  let stream: EventSource | undefined;
  // Over HTTP/1.1 a browser has six connections for an origin, so hidden pages give theirs up.
  const follow = (): void => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`/live?${query}`);
    stream.addEventListener('message', ({ data }: MessageEvent<string>) => {
      const { name, markup } = JSON.parse(data) as { name: string; markup: string };
      const part = parts.get(name);
      if (part) part.innerHTML = markup;
    });
  };
  document.addEventListener('visibilitychange', follow);
  follow();
}

followPresence();

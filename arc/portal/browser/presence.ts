/** Sent on the document when a script has put other records in the page. */
export const REPLACED = 'kepler-replaced';

/** Keeps the page's `data-live` parts current. Without this script they show the state at load. */
export function followPresence(): void {
  let stream: EventSource | undefined;
  const follow = (): void => {
    stream?.close();
    const parts = [...document.querySelectorAll<HTMLElement>('[data-live]')];
    // Over HTTP/1.1 a browser has six connections for an origin, so hidden pages give theirs up.
    if (document.hidden || parts.length === 0) return;
    const query = new URLSearchParams(parts.map(({ dataset }) => ['part', dataset.live ?? '']));
    stream = new EventSource(`/live?${query.toString()}`);
    stream.addEventListener('message', ({ data }: MessageEvent<string>) => {
      const { name, markup } = JSON.parse(data) as { name: string; markup: string };
      const fresh = document.createElement('div');
      fresh.innerHTML = markup;
      for (const part of parts) {
        // A link that is replaced by its like would lose the focus, or a click in progress.
        if (part.dataset.live === name && part.innerHTML.trim() !== fresh.innerHTML.trim()) {
          part.innerHTML = markup;
        }
      }
    });
  };
  document.addEventListener('visibilitychange', follow);
  document.addEventListener(REPLACED, follow);
  follow();
}

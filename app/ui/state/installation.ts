/** Chromium's `beforeinstallprompt` event, which no standard describes. */
interface InstallPromptEvent extends Event {
  prompt(): Promise<unknown>;
}

/** The browser's offer to install the app. Make it early: the offer comes once. Fires `change`. */
export class Installation extends EventTarget {
  #offer: InstallPromptEvent | undefined;

  constructor() {
    super();
    window.addEventListener('beforeinstallprompt', (event) => {
      event.preventDefault();
      this.#hold(event as InstallPromptEvent);
    });
    window.addEventListener('appinstalled', () => {
      this.#hold(undefined);
      // Chromium grants to an installed app what it declines to a page.
      void navigator.storage.persist();
    });
  }

  get offered(): boolean {
    return this.#offer !== undefined;
  }

  get installed(): boolean {
    return matchMedia('(display-mode: standalone)').matches;
  }

  /** An offer can be shown once. The browser makes another if the author declines. */
  install(): void {
    void this.#offer?.prompt();
    this.#hold(undefined);
  }

  #hold(offer: InstallPromptEvent | undefined): void {
    this.#offer = offer;
    this.dispatchEvent(new Event('change'));
  }
}

export type Route =
  | { view: 'library' }
  | { view: 'settings' }
  | { view: 'import' }
  | { view: 'usage' }
  | { view: 'record'; id: string }
  | { view: 'draft'; id: string };

export function hrefOf(route: Route): string {
  if (route.view === 'library') return '#';
  if (!('id' in route)) return `#${route.view}`;
  return `#${new URLSearchParams({ [route.view]: route.id }).toString().replaceAll('%3A', ':')}`;
}

function parametersOf(hash: string): URLSearchParams {
  return new URLSearchParams(hash.slice(1));
}

function routeOf(hash: string): Route {
  const parameters = parametersOf(hash);
  for (const view of ['draft', 'record'] as const) {
    const id = parameters.get(view);
    if (id) return { view, id };
  }
  return {
    view:
      (['settings', 'import', 'usage'] as const).find((view) => parameters.has(view)) ?? 'library',
  };
}

/** Keeps the current view in the URL's hash, so that Back and reload work. Fires `change`. */
export class Navigation extends EventTarget {
  route: Route = routeOf(location.hash);
  /** Counts the author's moves, so that slow work can tell whether they have gone elsewhere. */
  moves = 0;
  #parameters = parametersOf(location.hash);

  constructor() {
    super();
    window.addEventListener('hashchange', () => {
      this.moves++;
      this.#arrive(routeOf(location.hash));
    });
  }

  /** A setting of the current view, such as the library's search words. */
  parameter(name: string): string {
    return this.#parameters.get(name) ?? '';
  }

  /** Changes such a setting without adding to the history. */
  refine(name: string, value: string): void {
    if (value) this.#parameters.set(name, value);
    else this.#parameters.delete(name);
    this.dispatchEvent(new Event('change'));
    // Last, since browsers refuse a URL that changes very often, as under a held key.
    history.replaceState(null, '', `#${this.#parameters}`);
  }

  go(route: Route): void {
    history.pushState(null, '', hrefOf(route));
    this.moves++;
    this.#arrive(route);
  }

  /** For leaving a view that no longer exists, to which Back should not return. */
  replace(route: Route): void {
    history.replaceState(null, '', hrefOf(route));
    this.#arrive(route);
  }

  #arrive(route: Route): void {
    this.route = route;
    this.#parameters = parametersOf(location.hash);
    this.dispatchEvent(new Event('change'));
  }
}

export type Route =
  | { view: 'library' }
  | { view: 'settings' }
  | { view: 'import' }
  | { view: 'record'; id: string }
  | { view: 'draft'; id: string };

export function hrefOf(route: Route): string {
  if (route.view === 'library') return '#';
  if (!('id' in route)) return `#${route.view}`;
  return `#${new URLSearchParams({ [route.view]: route.id }).toString().replaceAll('%3A', ':')}`;
}

function routeOf(hash: string): Route {
  const parameters = new URLSearchParams(hash.slice(1));
  for (const view of ['draft', 'record'] as const) {
    const id = parameters.get(view);
    if (id) return { view, id };
  }
  return {
    view: (['settings', 'import'] as const).find((view) => parameters.has(view)) ?? 'library',
  };
}

/** Keeps the current view in the URL's hash, so that Back and reload work. Fires `change`. */
export class Navigation extends EventTarget {
  route: Route = routeOf(location.hash);
  /** Counts the author's moves, so that slow work can tell whether they have gone elsewhere. */
  visit = 0;

  constructor() {
    super();
    window.addEventListener('hashchange', () => {
      this.visit++;
      this.#arrive(routeOf(location.hash));
    });
  }

  /** A setting of the current view, such as the library's search words. */
  parameter(name: string): string {
    return new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
  }

  /** Changes such a setting without adding to the history. */
  refine(name: string, value: string): void {
    const parameters = new URLSearchParams(location.hash.slice(1));
    if (value) parameters.set(name, value);
    else parameters.delete(name);
    history.replaceState(null, '', `#${parameters}`);
    this.#arrive(this.route);
  }

  go(route: Route): void {
    history.pushState(null, '', hrefOf(route));
    this.visit++;
    this.#arrive(route);
  }

  /** For leaving a view that no longer exists, to which Back should not return. */
  replace(route: Route): void {
    history.replaceState(null, '', hrefOf(route));
    this.#arrive(route);
  }

  #arrive(route: Route): void {
    this.route = route;
    this.dispatchEvent(new Event('change'));
  }
}

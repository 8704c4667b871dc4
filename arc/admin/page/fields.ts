import {
  type Attributes,
  element,
  type Fragment,
  Markup,
  xml as html,
} from '../../../core/xml/markup.ts';
import { Mistakes, type Visit } from './visit.ts';

const MAX_REASON = 1000;

type Filled = Pick<Visit, 'form' | 'mistakes'>;

interface Field {
  name: string;
  label: string;
  hint?: Fragment;
  attributes?: Attributes;
}

function notes({ mistakes }: Filled, { name, hint }: Field): Fragment {
  const mistake = mistakes[name];
  return (
    (hint ?? mistake) &&
    html`<div id="${name}-notes">
      ${hint && html`<p class="hint">${hint}</p>`}
      ${mistake && html`<p class="mistake">${mistake}</p>`}
    </div>`
  );
}

function labelled(filled: Filled, field: Field, control: (shared: Attributes) => Markup): Markup {
  const { name, label, attributes } = field;
  const said = notes(filled, field);
  const wrong = filled.mistakes[name];
  return html`<div class="field">
    <label for="${name}">${label}</label> ${said}
    ${control({
      id: name,
      name,
      'aria-describedby': said ? `${name}-notes` : undefined,
      'aria-invalid': wrong && 'true',
      autofocus: wrong && 'autofocus',
      ...attributes,
    })}
  </div>`;
}

export function input(filled: Filled, field: Field): Markup {
  return labelled(filled, field, (shared) => {
    const { text } = element('input', { value: filled.form.text(field.name), ...shared });
    return new Markup(text.slice(0, -'</input>'.length));
  });
}

export function textArea(filled: Filled, field: Field): Markup {
  return labelled(filled, field, (shared) =>
    // HTML drops one line end at the start.
    element('textarea', { rows: 3, ...shared }, '\n', filled.form.text(field.name)),
  );
}

export function select(filled: Filled, field: Field, options: Record<string, string>): Markup {
  const chosen = filled.form.text(field.name);
  const list = Object.entries(options).map(([value, label]) =>
    element('option', { value, selected: value === chosen ? 'selected' : undefined }, label),
  );
  return labelled(filled, field, (shared) => element('select', shared, list));
}

export function tick(
  { form }: Filled,
  type: 'checkbox' | 'radio',
  [name, value]: [name: string, value: string],
  label: Fragment,
): Markup {
  const checked = form.all(name).includes(value) && 'checked';
  return html`<label class="tick"
    ><input type="${type}" name="${name}" value="${value}" ${checked} /><span>${label}</span></label
  >`;
}

export function ticks(
  filled: Filled,
  type: 'checkbox' | 'radio',
  field: Field,
  options: Record<string, Fragment>,
): Markup {
  return html`<fieldset class="field">
    <legend>${field.label}</legend>
    ${notes(filled, field)}
    <div class="ticks ${type}">
      ${Object.entries(options).map(([value, label]) => tick(filled, type, [field.name, value], label))}
    </div>
  </fieldset>`;
}

export function post({ csrf }: Visit, action: string, content: Fragment, files = false): Markup {
  const enctype = files ? 'multipart/form-data' : undefined;
  return element('form', { method: 'post', action, enctype }, csrf, content);
}

/** A form that is only a button. */
export function press(visit: Visit, action: string, label: Fragment, look = ''): Markup {
  return post(visit, action, element('button', { class: look }, label));
}

/** A form that opens in place, so that what it does is read before it is done. */
export function confirmed(summary: Fragment, form: Markup, open = false): Markup {
  return html`<details class="confirm" ${open && 'open'}>
    <summary class="button">${summary}</summary>
    <div class="card">${form}</div>
  </details>`;
}

interface ReasonedAction {
  action: string;
  verb: string;
  effect: string;
  /** Tells apart the reasons of two forms on one page. */
  name: string;
  hidden?: Markup;
}

/** Confirms an action whose reason goes to an author. */
export function withReason(
  visit: Visit,
  { action, verb, effect, name, hidden }: ReasonedAction,
): Markup {
  const attributes = { required: 'required', maxlength: MAX_REASON };
  const form = post(visit, action, [
    hidden,
    textArea(visit, { name, label: 'Reason', hint: effect, attributes }),
    html`<button class="danger">${verb}</button>`,
  ]);
  return confirmed(`${verb}…`, form, visit.form.has(name));
}

export function reasonIn({ form }: Visit, name: string): string {
  const reason = form.line(name);
  if (!reason) throw new Mistakes({ [name]: 'Give a reason.' });
  if (reason.length <= MAX_REASON) return reason;
  throw new Mistakes({ [name]: `Give at most ${MAX_REASON} characters.` });
}

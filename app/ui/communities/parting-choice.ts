import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { LeavingChoice } from '../../../core/archivelet/tables.ts';

function describeParting(parting: LeavingChoice): [label: string, effect: string] {
  switch (parting) {
    case 'copies':
      return [
        msg('Leave copies there'),
        msg(
          'Readers keep what the portal has copied. Later edits and withdrawals do not reach it, and files that it does not hold stay closed there. Those that it holds open on their day.',
        ),
      ];
    case 'pointers':
      return [
        msg('Point readers to the new address'),
        msg('Each paper is withdrawn there, and its old page links to the new one.'),
      ];
    case 'withdraw':
      return [
        msg('Withdraw my papers there'),
        msg(
          'Readers no longer find them there. They stay in your library and your other communities.',
        ),
      ];
  }
}

/** What is to become of the papers in the community that is called `name`. */
export function partingChoice(
  name: string,
  offered: LeavingChoice[],
  chosen: LeavingChoice,
  choose: (parting: LeavingChoice) => void,
): TemplateResult {
  return html`<fieldset class="choices">
    <legend class="visually-hidden">${msg(str`Your papers in ${name}`)}</legend>
    ${offered.map((parting) => {
      const [label, effect] = describeParting(parting);
      return html`<div class="choice">
        <input
          type="radio"
          name="parting"
          id=${parting}
          aria-describedby="${parting}-effect"
          .checked=${live(parting === chosen)}
          @change=${() => choose(parting)}
        />
        <label for=${parting}>${label}</label>
        <p id="${parting}-effect" class="small muted">${effect}</p>
      </div>`;
    })}
  </fieldset>`;
}

import { tokenHash } from '../../../core/tunnel/rules.ts';
import { UserError } from '../../../core/user-error.ts';
import { Mistakes } from '../../web/form.ts';
import { quoted } from '../../messages/formats.ts';
import type { AdminContext } from '../page/context.ts';
import type { Outcome, Router } from '../page/router.ts';
import { detailsIn, dutyOf } from './details.ts';
import { makeMetricsToken, revokeMetricsToken } from './metrics-token.ts';
import { linkPage, personEditor, personIn, personPage, personPath, staffPage } from './pages.ts';

function add(context: AdminContext): Outcome {
  const { person, token } = context.staff.add(detailsIn(context));
  return {
    done: (t) => t.staff.added(quoted(t, person.name), dutyOf(t, person)),
    about: personPath(person),
    next: linkPage(context, person, token),
  };
}

function change(context: AdminContext): Outcome {
  const before = personIn(context);
  const person = { ...detailsIn(context, before), id: before.id };
  if (person.id === context.person.id && person.role !== before.role)
    throw new Mistakes({ role: context.t.staff.notYourself });
  context.staff.change(person);
  return {
    done: (t) => t.staff.changed(quoted(t, person.name), dutyOf(t, person)),
    about: personPath(person),
  };
}

function renewLink(context: AdminContext): Outcome {
  const { staff, adminSecret, session } = context;
  const person = personIn(context);
  const token = staff.renewLink(person);
  // Or they would be signed out before they saw their own new link.
  if (person.id === context.person.id) adminSecret.moveSession(session, tokenHash(token));
  return {
    done: (t) => t.staff.renewed(quoted(t, person.name)),
    about: personPath(person),
    next: linkPage(context, person, token),
  };
}

function remove(context: AdminContext): Outcome {
  const person = personIn(context);
  if (person.id === context.person.id) throw new UserError(context.t.staff.notYourself);
  context.staff.remove(person.id);
  return {
    done: (t) => t.staff.removed(quoted(t, person.name)),
    about: personPath(person),
    next: '/admin/staff',
  };
}

export function staffRoutes(router: Router): void {
  router.page('/staff', 'administrator', staffPage);
  router.action('/staff', 'administrator', staffPage, add);
  router.action('/staff/metrics/token', 'administrator', staffPage, makeMetricsToken);
  router.action('/staff/metrics/revoke', 'administrator', staffPage, revokeMetricsToken);
  router.page('/staff/:id', 'administrator', personPage);
  router.edit('/staff/:id', 'administrator', personPage, personEditor, change);
  router.action('/staff/:id/link', 'administrator', personPage, renewLink);
  router.action('/staff/:id/remove', 'administrator', personPage, remove);
}

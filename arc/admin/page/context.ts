import { randomUUID } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { UserError } from '../../../core/user-error.ts';
import { type Markup, xml as html } from '../../../core/xml/markup.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { hasRole, type Person, type Role } from '../../staff/person.ts';
import { contextOf, type RequestContext } from '../../web/context.ts';
import { Form, type FormState } from '../../web/form.ts';
import { personOf } from './access.ts';

/** One request of someone who is signed in. */
export interface AdminContext extends ArcDeps, RequestContext, FormState {
  person: Person;
  /** The token of their session. */
  session: string;
  params: Form;
  query: Form;
  /** The address that `form` was posted to. Empty when a page is only read. */
  posted: string;
  /** The hidden fields that every form needs: against forgery, and to know a repeat by. */
  csrf: Markup;
  /** Whether there is a page with this route, such as `/admin/log`, and it is open to them. */
  mayOpen: (path: string) => boolean;
}

export function adminContextOf(
  deps: ArcDeps,
  reply: FastifyReply,
  pages: ReadonlyMap<string, Role>,
): AdminContext {
  const { params, query, body, method, url, cookies } = reply.request;
  const person = personOf(reply.request);
  return {
    ...contextOf(reply.request, deps),
    person,
    session: cookies[deps.adminSecret.cookieName] ?? '',
    params: new Form(params),
    query: new Form(query),
    form: new Form(body),
    posted: method === 'POST' ? url.replace(/\?.*/, '') : '',
    mistakes: {},
    csrf: html`<input type="hidden" name="_csrf" value="${reply.generateCsrf()}" />
      <input type="hidden" name="_page" value="${randomUUID()}" />`,
    mayOpen(path) {
      const role = pages.get(path);
      return role !== undefined && hasRole(person, role);
    },
  };
}

export class Absent extends UserError {}

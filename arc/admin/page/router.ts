import type { FastifyInstance, FastifyReply } from 'fastify';
import { UserError } from '../../../core/user-error.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { isLimited, mayReview, type Role } from '../../staff/person.ts';
import { Mistakes } from '../../web/form.ts';
import type { Sentence } from '../../staff/admin-log.ts';
import { Forbidden } from './access.ts';
import { Absent, type AdminContext, adminContextOf } from './context.ts';
import { type Editor, refuseIfStale, StaleForm } from './editor.ts';
import { type Page, sendPage } from './frame.ts';
import { originOf, KeyedQueue } from './repeats.ts';
import { SHOWN_PATH, ShownPages } from './shown.ts';

type View = (context: AdminContext) => Page | Promise<Page>;
type Act = (context: AdminContext) => Outcome | Promise<Outcome>;
type Answer = FastifyReply | Promise<FastifyReply>;

export interface Outcome {
  /** What was done, for the log and for the next page. */
  done: Sentence;
  /** The page of what it was done to, with a `#part` if it is one of several things there. */
  about: string;
  /** Where to go on, if not there. A page that is given whole may hold a secret, and is never stored. */
  next?: string | Page;
  /** The relay's part. What holds in the catalogue is logged even if this fails. */
  enforced?: Promise<void>;
}

function withParameters(path: string, parameters: string): string {
  const [address = ''] = path.split('#');
  return `${address}${address.includes('?') ? '&' : '?'}${parameters}`;
}

function refuseOthersRecord({ t, person, params, moderation }: AdminContext): void {
  if (!params.has('key') || !isLimited(person)) return;
  if (!mayReview(person, moderation.find(params.text('key'))))
    throw new Forbidden(t.admin.notTheirRecord);
}

/**
 * Pages, and the actions that their forms post. Each names the role that it needs. One whose path
 * has a `:key` is also closed to a reviewer who may not review that record. No action can get round
 * the log, and none is done twice.
 */
export class Router {
  readonly deps: ArcDeps;
  readonly #scope: FastifyInstance;
  readonly #pages = new Map<string, Role>();
  readonly #shown = new ShownPages();
  readonly #turns = new KeyedQueue();

  constructor(scope: FastifyInstance, deps: ArcDeps) {
    this.#scope = scope;
    this.deps = deps;
    this.page('/shown', 'reviewer', (context) => this.#shown.page(context));
  }

  page(path: string, role: Role, view: View): void {
    this.#pages.set(`/admin${path}`.replace(/\/$/, ''), role);
    this.raw(path, role, async (context, reply) => sendPage(reply, context, await view(context)));
  }

  /** Something to read that is no page, such as a file. */
  raw(
    path: string,
    role: Role,
    send: (context: AdminContext, reply: FastifyReply) => Answer,
  ): void {
    this.#scope.route({
      method: ['GET', 'HEAD'],
      url: path,
      config: { access: role },
      handler: async (_request, reply) => {
        const context = adminContextOf(this.deps, reply, this.#pages);
        refuseOthersRecord(context);
        return send(context, reply);
      },
    });
  }

  /** Something that a program reads, with nobody signed in. One for `anyone` checks its own token. */
  bare(path: string, access: 'metrics' | 'anyone', send: (reply: FastifyReply) => Answer): void {
    this.#scope.get(path, { config: { access } }, async (_request, reply) => send(reply));
  }

  /** `view` is the page with the form, which is shown again if the action is refused. */
  action(path: string, role: Role, view: View, act: Act): void {
    this.#scope.post(path, { config: { access: role } }, async ({ url }, reply) => {
      await this.#turns.take(url, () => this.#perform(reply, view, act));
      return reply;
    });
  }

  /** An action that saves an editor's form, unless what the form showed has changed meanwhile. */
  edit(
    path: string,
    role: Role,
    view: View,
    editorOf: (context: AdminContext) => Editor,
    act: Act,
  ): void {
    this.action(path, role, view, async (context) => {
      await editorOf(context).prepare?.(context);
      refuseIfStale(context, editorOf(context));
      return act(context);
    });
  }

  /** Shows the form again, with what was typed and why nothing was done. */
  async #refuse(
    reply: FastifyReply,
    context: AdminContext,
    view: View,
    error: unknown,
  ): Promise<void> {
    if (error instanceof StaleForm) {
      const page = await view({ ...context, form: error.merged });
      return void sendPage(reply, context, {
        ...page,
        refusal: error.notice,
        status: 409,
        busy: false,
      });
    }
    if (error instanceof Absent || error instanceof Forbidden) throw error;
    if (!(error instanceof Mistakes || error instanceof UserError)) throw error;
    const mistakes = error instanceof Mistakes ? error.byField : { '': error.message };
    for (const [name, text] of Object.entries(mistakes))
      context.mistakes[name] = context.t.reworded(text);
    return void sendPage(reply, context, { ...(await view(context)), status: 422, busy: false });
  }

  /** It never returns the reply, which is a thenable that would hold the turn until it is sent. */
  async #perform(reply: FastifyReply, view: View, act: Act): Promise<void> {
    const context = adminContextOf(this.deps, reply, this.#pages);
    const { adminLog, person } = context;
    const origin = originOf(context, reply.request.body);
    const first = origin && adminLog.repeated(origin);
    if (first)
      return void reply.redirect(withParameters(first.next, `done=${first.id}&again`), 303);
    // After the check for a repeat, since the first time may have made the record someone else's.
    refuseOthersRecord(context);
    let outcome: Outcome;
    try {
      outcome = await act(context);
    } catch (error) {
      return this.#refuse(reply, context, view, error);
    }
    const { done, about, next = about, enforced } = outcome;
    const path = typeof next === 'string' ? next : SHOWN_PATH;
    const id = adminLog.add(done, about, person, origin && { ...origin, next: path });
    if (typeof next !== 'string') this.#shown.keep(id, next);
    // Each page says so while the relay is away, and it gets the rules when it is back.
    await enforced?.catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
    return void reply.redirect(withParameters(path, `done=${id}`), 303);
  }
}

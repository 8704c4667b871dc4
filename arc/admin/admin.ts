import fastifyFormbody from '@fastify/formbody';
import fastifyMultipart from '@fastify/multipart';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { UserError } from '../../core/user-error.ts';
import { type Fragment, xml as html } from '../../core/xml/markup.ts';
import type { ArcDeps } from '../assembly/deps.ts';
import { suggestsDamage } from '../health/signs.ts';
import { MAX_UPLOAD_BYTES } from '../web/form.ts';
import { messagesFor } from '../web/language.ts';
import type { Messages } from '../messages/en.ts';
import { doiRoutes } from './doi/routes.ts';
import { guardEntry } from './entry.ts';
import { erasureRoutes } from './erasure/routes.ts';
import { logPage } from './log-page.ts';
import { metricsRoute } from './metrics.ts';
import { noticeRoutes } from './notices/routes.ts';
import { overviewRoutes } from './overview/overview.ts';
import { Forbidden } from './page/access.ts';
import { Absent } from './page/context.ts';
import { sendBare } from './page/frame.ts';
import { problemText } from './page/problem.ts';
import { Router } from './page/router.ts';
import { admissionRoutes } from './people/admission.ts';
import { archiveletRoutes } from './people/archivelet-page.ts';
import { profileRoutes } from './profile/routes.ts';
import { recordRoutes } from './records/routes.ts';
import { sourceRoutes } from './sources/routes.ts';
import { usageRoutes } from './usage/routes.ts';
import { staffRoutes } from './staff/routes.ts';

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-robots-tag': 'noindex',
};

/** Every route here is under `/admin`, and open only to the role that it names. */
async function addRoutes(guarded: FastifyInstance, deps: ArcDeps): Promise<void> {
  await guarded.register(fastifyMultipart, {
    attachFieldsToBody: 'keyValues',
    limits: { files: 1, fileSize: MAX_UPLOAD_BYTES },
    throwFileSizeLimit: false,
  });
  const router = new Router(guarded, deps);
  metricsRoute(router);
  overviewRoutes(router);
  recordRoutes(router);
  archiveletRoutes(router);
  admissionRoutes(router);
  sourceRoutes(router);
  profileRoutes(router);
  doiRoutes(router);
  erasureRoutes(router);
  usageRoutes(router);
  staffRoutes(router);
  noticeRoutes(router);
  router.page('/log', 'administrator', logPage);
  guarded.setNotFoundHandler(({ headers }) => {
    const t = messagesFor(headers);
    throw new Absent(t.admin.nothingHere);
  });
}

function explain(
  t: Messages,
  error: FastifyError,
  { health }: ArcDeps,
): [status: number, title: string, message: Fragment] {
  if (error instanceof Absent) return [404, t.admin.notFound, error.message];
  if (error instanceof Forbidden) return [403, t.admin.notAllowed, error.message];
  if (error instanceof UserError) return [503, t.admin.notNow, t.reworded(error.message)];
  const problems = health.problems.map((problem) => html`${problemText(problem)} `);
  if (suggestsDamage(error) && problems[0]) return [500, t.admin.damaged, problems];
  const { statusCode = 500, message } = error;
  if (statusCode === 403) {
    return [403, t.admin.staleForm, t.admin.staleFormHint];
  }
  return statusCode < 500
    ? [statusCode, t.admin.failed, message]
    : [500, t.admin.failed, t.admin.failedHint];
}

/** It reads nothing from the catalogue, which may be what has failed. */
function sendFailure(error: FastifyError, reply: FastifyReply, deps: ArcDeps): FastifyReply {
  const t = messagesFor(reply.request.headers);
  const [status, title, message] = explain(t, error, deps);
  if (status === 500) reply.log.error(error, 'A request to /admin failed');
  for (const name of Object.keys(reply.getHeaders())) reply.removeHeader(name);
  const body = html`<main class="entry">
    <h1>${title}</h1>
    <p>${message}</p>
    <p><a href="/admin">${t.admin.back}</a></p>
  </main>`;
  return sendBare(reply.code(status).headers(HEADERS), title, body);
}

export async function addAdmin(server: FastifyInstance, deps: ArcDeps): Promise<void> {
  await server.register(
    async (scope) => {
      scope.addHook('onRoute', ({ url, config }) => {
        if (!config?.access) throw new Error(`The route ${url} does not say who it is for`);
      });
      scope.addHook('onRequest', async (_request, reply) => void reply.headers(HEADERS));
      scope.setErrorHandler((error: FastifyError, _request, reply) =>
        sendFailure(error, reply, deps),
      );
      await scope.register(fastifyFormbody);
      await guardEntry(scope, deps, (guarded) => addRoutes(guarded, deps));
    },
    { prefix: '/admin' },
  );
}

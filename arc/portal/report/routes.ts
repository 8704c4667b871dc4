import fastifyFormbody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { networkOf } from '../../../core/http/network.ts';
import { withoutIllegalCharacters } from '../../../core/xml/markup.ts';
import { isListed } from '../../catalogue/record.ts';
import { type Report, REPORT_LIMITS, REPORT_REASONS } from '../../reports/reports.ts';
import { Form, type FormState } from '../../web/form.ts';
import type { Messages } from '../../messages/en.ts';
import { missingPage, sendPage } from '../frame.ts';
import type { Keyed } from '../listing.ts';
import { reportPage, reportPath, thanksPage } from './page.ts';

const PER_ADDRESS = { points: 5, duration: 3600 };
/** A character takes up to nine bytes in a form. */
const MAX_BODY_BYTES = 50_000;

type Reading = { report: Omit<Report, 'id' | 'time'> } | Pick<FormState, 'mistakes'>;

function read(t: Messages, form: Form): Reading {
  const reason = REPORT_REASONS.find((each) => each === form.text('reason'));
  const text = withoutIllegalCharacters(form.text('text').replace(/\r\n?/g, '\n')).trim();
  const contact = form.line('contact');
  const mistakes: FormState['mistakes'] = {};
  if (!reason) mistakes.reason = t.report.chooseReason;
  if (text.length > REPORT_LIMITS.text) mistakes.text = t.admin.tooLong(REPORT_LIMITS.text);
  if (contact.length > REPORT_LIMITS.contact)
    mistakes.contact = t.admin.tooLong(REPORT_LIMITS.contact);
  const isRight = reason && Object.keys(mistakes).length === 0;
  return isRight ? { report: { reason, text, contact } } : { mistakes };
}

/** A record that readers cannot see gets the very answer of one that never was. */
export async function reportRoutes(server: FastifyInstance): Promise<void> {
  await server.register(fastifyFormbody, { bodyLimit: MAX_BODY_BYTES });
  const sent = new RateLimiterMemory(PER_ADDRESS);

  server.get<Keyed>('/report/:key', ({ context, params }, reply) => {
    const record = context.records.byKey(params.key);
    if (!isListed(record)) return sendPage(reply, missingPage(context));
    const page = context.parameters.has('sent')
      ? thanksPage(context, record.key)
      : reportPage(context, record, { form: new Form({}), mistakes: {} });
    return sendPage(reply, page);
  });

  server.post<Keyed>('/report/:key', { bodyLimit: MAX_BODY_BYTES }, async (request, reply) => {
    const { context, params, body, headers, ip } = request;
    const { t, records, reports } = context;
    const record = records.byKey(params.key);
    if (!isListed(record)) return sendPage(reply, missingPage(context));
    const form = new Form(body);
    const refuse = (status: number, mistakes: FormState['mistakes']): unknown =>
      sendPage(
        reply.header('cache-control', 'no-store'),
        reportPage(context, record, { form, mistakes }, status),
      );
    // Another site could otherwise have each of its visitors send some, past the limit for an address.
    if (headers['sec-fetch-site'] === 'cross-site') return refuse(403, { '': t.report.fromHere });
    const reading = read(t, form);
    if ('mistakes' in reading) return refuse(422, reading.mistakes);
    const { consumedPoints, msBeforeNext } = await sent.penalty(networkOf(ip));
    if (consumedPoints > PER_ADDRESS.points) {
      reply.header('retry-after', Math.ceil(msBeforeNext / 1000));
      return refuse(429, { '': t.report.tooMany(Math.ceil(msBeforeNext / 60_000)) });
    }
    if (!reports.add(record.key, reading.report)) return refuse(503, { '': t.report.full });
    return reply.redirect(`${reportPath(record.key)}?sent`, 303);
  });
}

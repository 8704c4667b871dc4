import type { FastifyReply } from 'fastify';
import type { Markup } from '../../core/xml/markup.ts';

export function sendXml(reply: FastifyReply, type: string, root: Markup): FastifyReply {
  return reply
    .type(`${type}; charset=utf-8`)
    .header('cache-control', 'no-cache')
    .send(`<?xml version="1.0" encoding="UTF-8"?>\n${root.text}`);
}

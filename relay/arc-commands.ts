import type { Commands } from '../core/tunnel/arc-events.ts';
import { messageOf } from '../core/user-error.ts';
import type { ArcSocket } from './arc-channel.ts';
import type { RelayParts } from './parts.ts';
import { memberOf } from './registry/registry.ts';

/** Does what Arc asks. Arc has logged in with the secret, so its messages are trusted. */
export function obey(
  socket: ArcSocket,
  { io, rules, registry, roster, cluster }: RelayParts,
): void {
  const commands: Commands = {
    async rules(given) {
      await rules.issue(given);
      await cluster?.spreadRules();
    },
    async members(ids) {
      const found = await Promise.all(ids.map((id) => registry.find(id)));
      return found.flatMap((registration) => (registration ? memberOf(registration) : []));
    },
    applicants: () => registry.applicants(),
    async approve(id) {
      await registry.change(id, () => ({ admitted: true }));
    },
    async offerKey(id, rebind) {
      await registry.change(id, () => ({ rebind }));
    },
  };
  socket.on('command', (name, given, reply) => {
    const command = commands[name] as (...values: unknown[]) => Promise<unknown>;
    command(...given).then(
      (answer) => reply({ answer: answer ?? null }),
      (error: unknown) => reply({ failure: messageOf(error) }),
    );
  });
  socket.on('receipts-changed', (id, ids) => {
    const room = roster.tab(id)?.room;
    if (room) (roster.local(id)?.socket ?? io.to(room)).emit('receipts-changed', ids);
  });
}

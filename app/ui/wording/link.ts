import { msg, str } from '@lit/localize';
import type { LinkStatus } from '../../../core/archivelet/status.ts';
import { ERASED_REASON } from '../../../core/storage/erasure.ts';
import type { RefusalCode } from '../../../core/tunnel/events.ts';
import { describeErasedArchivelet } from './moderation.ts';
import { describeNewerRecord } from './failures.ts';

export interface LinkWording {
  tone: 'good' | 'caution' | 'bad' | '';
  label: string;
  detail?: string;
  /** The name of a button that connects afresh. */
  retry?: string;
}

function describeRefusal(code: RefusalCode): Pick<LinkWording, 'detail' | 'retry'> {
  const retry = msg('Try again');
  switch (code) {
    case 'origin':
      return { detail: msg('The server does not accept this address.') };
    case 'invitation':
      return { retry, detail: msg('You need an invitation. Your work waits here.') };
    case 'protocol':
      return {
        retry,
        detail: msg(
          'This page and the server run different releases of Kepler. Your work waits here. Accept the update when it is offered, or ask whoever runs this server.',
        ),
      };
    case 'taken':
    case 'signature':
      return {
        retry,
        detail: msg('The server does not accept this archivelet’s key.'),
      };
    default:
      return { retry, detail: msg('The server turned the connection down.') };
  }
}

function describeDeferral({ code, reason }: LinkStatus & { state: 'deferred' }): LinkWording {
  switch (code) {
    case 'waiting':
      return {
        tone: 'caution',
        label: msg('Awaiting approval'),
        detail: msg(
          'The administrator has yet to admit you. You can publish meanwhile, and it is all sent by itself afterwards.',
        ),
      };
    case 'blocked':
      if (reason === ERASED_REASON)
        return { tone: 'bad', label: msg('Erased'), detail: describeErasedArchivelet() };
      return {
        tone: 'bad',
        label: msg('Blocked'),
        detail: msg('You can keep working. Kepler reconnects by itself if the block is lifted.'),
      };
    case 'limit':
      return {
        tone: 'caution',
        label: msg('Server limit reached'),
        detail: msg(str`${reason} You can keep working, and Kepler tries again by itself.`),
      };
  }
}

export function describeLink(status: LinkStatus): LinkWording {
  switch (status.state) {
    case 'online':
      return {
        tone: 'good',
        label: msg('Online'),
        detail: status.arc
          ? undefined
          : msg('The portal is not reachable yet. It will catch up by itself.'),
      };
    case 'connecting':
      return { tone: '', label: msg('Connecting…') };
    case 'offline':
      return {
        tone: '',
        label: msg('Offline'),
        detail: msg('Readers get only what the portal has copied.'),
      };
    case 'unreachable':
      return {
        tone: 'caution',
        label: msg('No connection'),
        detail: msg('You can keep working. Kepler reconnects by itself.'),
      };
    case 'replaced':
      return {
        tone: 'caution',
        label: msg('On standby'),
        detail: msg(
          'Another device took over. This one serves again within seconds after that one closes. Until then, changes made here wait.',
        ),
        retry: msg('Serve from here'),
      };
    case 'refused':
      return { tone: 'bad', label: msg('Cannot connect'), ...describeRefusal(status.code) };
    case 'needs-update':
      return {
        tone: 'caution',
        label: msg('Needs a newer Kepler'),
        detail: describeNewerRecord(),
        retry: msg('Try again'),
      };
    case 'deferred':
      return describeDeferral(status);
    case 'failing':
      return {
        tone: 'bad',
        label: msg('Cannot serve readers'),
        detail: status.full
          ? msg('This browser has no room left. Please free some disk space.')
          : msg('This browser is not answering requests. Reloading the page may help.'),
      };
  }
}

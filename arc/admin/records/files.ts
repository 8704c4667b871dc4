import { accessTo } from '../../../core/formats/access.ts';
import {
  type Content,
  type FileEntry,
  heldFiles,
  openFiles,
  versionsOf,
} from '../../../core/record.ts';
import { formatSize } from '../../../core/text/size.ts';
import { UserError } from '../../../core/user-error.ts';
import { type Fragment, xml as html } from '../../../core/xml/markup.ts';
import { prepareDelivery } from '../../cache/delivery.ts';
import type { ModeratedRecord } from '../../community/moderation.ts';
import type { ArcDeps } from '../../assembly/deps.ts';
import { badge, section } from '../../web/blocks.ts';
import { Absent, type AdminContext } from '../page/context.ts';
import type { Router } from '../page/router.ts';
import { adminRecordPath, contentOf, latestOf, recordIn } from '../page/moderated.ts';

function isCached({ copies, blobs }: ArcDeps, source: string, file: FileEntry): boolean {
  return copies.holds({ source, ...file }) && blobs.sizeOf(file.sha256) === file.size;
}

export function fileList(
  context: AdminContext,
  { key, source }: ModeratedRecord,
  content: Content,
): Fragment {
  const { t } = context;
  const versions = versionsOf(content);
  const held = heldFiles(content);
  const entries = versions.flatMap((version, index) =>
    version.files.map((file) => {
      const { name, sha256 } = file;
      const here = isCached(context, source, file) || context.sources.serves(source, sha256);
      const href = `${adminRecordPath(key)}/files/${sha256}/${encodeURIComponent(name)}`;
      const { level, opens } = accessTo(file, version);
      const isHeld = level !== 'open' && held.includes(file);
      const why =
        level !== 'open' && !isHeld
          ? opens
            ? t.review.fileEmbargoed(opens)
            : t.review.fileClosed
          : !here && t.review.notCopied;
      return html`<li class="row">
        ${why ? html`<span>${name}</span>` : html`<a href="${href}">${name}</a>`}
        <span class="muted"
          >${formatSize(file.size)}${versions.length > 1 && t.review.ofVersion(index + 1)}</span
        >
        ${isHeld && badge('', opens ? t.review.fileHeldUntil(opens) : t.review.fileHeld)}
        ${why && badge('caution', why)}
      </li>`;
    }),
  );
  return (
    entries.length > 0 &&
    section(
      t.record.files,
      html`<ul class="entries">
        ${entries}
      </ul>`,
    )
  );
}

/** Serves the files that approving a record, or undoing its takedown, would open, and the held ones. It counts no read. */
export function fileRoute(router: Router): void {
  const { deps } = router;
  router.raw('/records/:key/files/:sha256/:name', 'reviewer', async (context, reply) => {
    const { t } = context;
    const record = recordIn(context);
    const { source } = record;
    const isAsked = ({ sha256, name }: FileEntry): boolean =>
      sha256 === context.params.text('sha256') && name === context.params.text('name');
    const contents = [latestOf(record), record.accepted].flatMap((item) => contentOf(item) ?? []);
    const open = contents.flatMap(versionsOf).flatMap(openFiles).find(isAsked);
    const file = open ?? contents.flatMap(heldFiles).find(isAsked);
    if (!file) throw new Absent(t.review.noFile);
    const path = isCached(deps, source, file) ? await deps.cache.use(file.sha256) : undefined;
    const delivery = await prepareDelivery(deps, { source, file, path, closed: !open }, reply);
    if (!delivery) throw new UserError(t.review.authorAway);
    const { plan, send } = delivery;
    // The pages' policy would keep the browser's PDF viewer from starting.
    reply.removeHeader('content-security-policy');
    reply.code(plan.status).headers({ ...plan.headers, 'cache-control': 'no-store' });
    return send();
  });
}

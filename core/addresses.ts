import type { FileEntry } from './record.ts';

export const SOCKET_PATH = '/relay/socket.io';
/** Answers `{ publicUrl }`, the one address at which the community's archivelets live. */
export const ABOUT_PATH = '/relay/about';
export const ARC_NAMESPACE = '/arc';

export function archiveletBaseUrl(origin: string, id: string): string {
  return `${origin}/relay/${id}/oai`;
}

/** An archivelet's files lie beside its OAI endpoint, under the relay and under `/app/` alike. */
export function fileUrlBeside(baseUrl: string, file: Pick<FileEntry, 'sha256' | 'name'>): string {
  return `${baseUrl.replace(/oai$/, 'files')}/${file.sha256}/${encodeURIComponent(file.name)}`;
}

import { MAX_LOGO_BYTES } from '../../../core/community.ts';
import type { Messages } from '../../messages/en.ts';

/** How each kind of image starts. A file's name and declared type say nothing for sure. */
const SIGNATURES = { png: /^89504e47/, jpeg: /^ffd8ff/, webp: /^52494646.{8}57454250/ };
/** The decoder stops at the last pixel, and so would not miss a PNG's closing chunk. */
const PNG_END = Buffer.from('49454e44ae426082', 'hex');
const MAX_PIXELS = 25_000_000;

async function faultOf(t: Messages, file: Buffer): Promise<string | undefined> {
  // It is large, and most servers need it once.
  const { default: sharp } = await import('sharp');
  try {
    const image = sharp(file, { failOn: 'error', limitInputPixels: false });
    const { width, height, format } = await image.metadata();
    if (width * height > MAX_PIXELS) return t.profile.imageTooLarge;
    await image.stats();
    return format === 'png' && !file.includes(PNG_END) ? t.profile.imageDamaged : undefined;
  } catch {
    return t.profile.imageDamaged;
  }
}

/** The image as a profile holds it, if it can be decoded to its end. */
export async function logoFrom(
  t: Messages,
  file: Buffer,
): Promise<{ logo: string; mistake?: never } | { logo?: never; mistake: string }> {
  const start = file.toString('hex', 0, 12);
  const [type] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!type) return { mistake: t.profile.notAnImage };
  if (file.length > MAX_LOGO_BYTES) return { mistake: t.profile.imageTooLarge };
  const mistake = await faultOf(t, file);
  return mistake ? { mistake } : { logo: `data:image/${type};base64,${file.toString('base64')}` };
}

export function bytesOf(logo: string): Buffer {
  return Buffer.from(logo.slice(logo.indexOf(',') + 1), 'base64');
}

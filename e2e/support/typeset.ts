import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beginText, degrees, endText, moveText, PDFDocument, PDFHexString } from '@cantoo/pdf-lib';
import { type PDFPage, PDFString, setFontAndSize, showText, StandardFonts } from '@cantoo/pdf-lib';

export interface Text {
  /** `^{…}` is a superscript, and a newline starts a line. */
  text: string;
  /** From the top of the page to the first baseline. */
  y: number;
  /** Centred if not given. */
  x?: number;
  size?: number;
  leading?: number;
  font?: 'roman' | 'bold' | 'italic';
  sideways?: boolean;
  /** Bold that is faked by printing each glyph three times. */
  overprinted?: boolean;
}

const A4: [number, number] = [595, 842];
const CHINESE = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

/** PDF.js's CMaps, for tests that run without the build. */
export async function cMaps(filename: string) {
  const folder = join(import.meta.dirname, '../../node_modules/pdfjs-dist/cmaps');
  return new Uint8Array(await readFile(join(folder, filename)));
}

/** A font that is not embedded and names a predefined CMap, as Chinese typesetting programs use. */
function songFont({ context }: PDFDocument) {
  const font = { Type: 'Font', BaseFont: 'STSong-Light' };
  const [Registry, Ordering] = [PDFString.of('Adobe'), PDFString.of('GB1')];
  const descendant = {
    ...font,
    Subtype: 'CIDFontType0',
    CIDSystemInfo: { Registry, Ordering, Supplement: 2 },
    FontDescriptor: { Type: 'FontDescriptor', FontName: font.BaseFont, Flags: 6 },
    W: [1, 95, 500],
  };
  return context.register(
    context.obj({
      ...font,
      Subtype: 'Type0',
      Encoding: 'UniGB-UCS2-H',
      DescendantFonts: [descendant],
    }),
  );
}

function drawChinese(page: PDFPage, text: string, { x, y, size }: Record<string, number>) {
  const codes = PDFHexString.of(Buffer.from(text, 'utf16le').swap16().toString('hex'));
  page.pushOperators(
    beginText(),
    setFontAndSize('Song', size),
    moveText(x, y),
    showText(codes),
    endText(),
  );
}

/** A PDF with text just where a publisher's layout would put it. */
export async function typeset(
  pages: Text[][],
  info: Record<string, string> = {},
  [width, height] = A4,
) {
  const pdf = await PDFDocument.create();
  if (info.title) pdf.setTitle(info.title);
  if (info.author) pdf.setAuthor(info.author);
  if (info.subject) pdf.setSubject(info.subject);
  const fonts = {
    roman: await pdf.embedFont(StandardFonts.TimesRoman),
    bold: await pdf.embedFont(StandardFonts.TimesRomanBold),
    italic: await pdf.embedFont(StandardFonts.TimesRomanItalic),
  };
  const song = songFont(pdf);
  for (const texts of pages) {
    const page = pdf.addPage([width, height]);
    page.node.setFontDictionary(pdf.context.obj('Song'), song);
    for (const { text, x, y, size = 10, leading = 1.2, font: face = 'roman', ...how } of texts) {
      const [font, chinese] = [fonts[face], CHINESE.test(text)];
      const widthOfGlyph = (glyph: string, at: number) =>
        chinese ? (glyph <= '~' ? at / 2 : at) : font.widthOfTextAtSize(glyph, at);
      // pdf-lib measures with kerning and draws without.
      const widthOf = (part: string, at: number) =>
        Array.from(part).reduce((sum, glyph) => sum + widthOfGlyph(glyph, at), 0);
      text.split('\n').forEach((line, row) => {
        let left = x ?? (width - widthOf(line.replace(/[\^{}]/g, ''), size)) / 2;
        line.split(/\^\{(.*?)\}/).forEach((part, index) => {
          const [partSize, rise] = index % 2 ? [0.7 * size, 0.38 * size] : [size, 0];
          for (const piece of how.overprinted ? Array.from(part) : [part]) {
            for (const shift of how.overprinted ? [0.4, 0.2, 0] : [0]) {
              const at = {
                x: left + shift,
                y: height - y - row * leading * size + rise,
                size: partSize,
              };
              if (chinese) drawChinese(page, piece, at);
              else page.drawText(piece, { ...at, font, rotate: degrees(how.sideways ? 90 : 0) });
            }
            left += widthOf(piece, partSize);
          }
        });
      });
    }
  }
  return pdf.save();
}

import { degrees, PDFDocument, StandardFonts } from 'pdf-lib';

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
}

const [WIDTH, HEIGHT] = [595, 842];

/** An A4 PDF with text just where a publisher's layout would put it. */
export async function typeset(pages: Text[][], info: Record<string, string> = {}) {
  const pdf = await PDFDocument.create();
  if (info.title) pdf.setTitle(info.title);
  if (info.author) pdf.setAuthor(info.author);
  if (info.subject) pdf.setSubject(info.subject);
  const fonts = {
    roman: await pdf.embedFont(StandardFonts.TimesRoman),
    bold: await pdf.embedFont(StandardFonts.TimesRomanBold),
    italic: await pdf.embedFont(StandardFonts.TimesRomanItalic),
  };
  for (const texts of pages) {
    const page = pdf.addPage([WIDTH, HEIGHT]);
    for (const { text, x, y, size = 10, leading = 1.2, font: face = 'roman', sideways } of texts) {
      const font = fonts[face];
      // pdf-lib measures with kerning and draws without.
      const widthOf = (part: string, at: number) =>
        Array.from(part).reduce((sum, glyph) => sum + font.widthOfTextAtSize(glyph, at), 0);
      text.split('\n').forEach((line, row) => {
        let left = x ?? (WIDTH - widthOf(line.replace(/[\^{}]/g, ''), size)) / 2;
        line.split(/\^\{(.*?)\}/).forEach((part, index) => {
          const [partSize, rise] = index % 2 ? [0.7 * size, 0.38 * size] : [size, 0];
          const at = { x: left, y: HEIGHT - y - row * leading * size + rise };
          page.drawText(part, { ...at, font, size: partSize, rotate: degrees(sideways ? 90 : 0) });
          left += widthOf(part, partSize);
        });
      });
    }
  }
  return pdf.save();
}

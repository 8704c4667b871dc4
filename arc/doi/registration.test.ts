import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_PROFILE, type ExtraField } from '../../core/community.ts';
import { personNamed } from '../../core/metadata/metadata.ts';
import { currentVersion } from '../../core/record.ts';
import { DAY, formatDay, systemClock } from '../../core/time.ts';
import { administered } from '../../e2e/support/administered.ts';
import { noDatacite, PREFIX } from '../../e2e/support/datacite.ts';
import { Folder, recordAt, titled } from '../../e2e/support/folder.ts';
import { testFolder } from '../../e2e/support/operator.ts';
import {
  dataFile,
  held as leftWithPortal,
  edited,
  entryOf,
  paper,
  withdrawn,
} from '../../e2e/support/papers.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { registering } from '../../e2e/support/registering.ts';
import { kepler } from '../../e2e/support/server.ts';
import { recordKey } from '../catalogue/keys.ts';
import { openHeldFiles } from '../housekeeping.ts';
import { forgetTrials } from './trials.ts';

const withService = test.skipIf(noDatacite);
const creators = [personNamed('Kepler, Johannes')];

withService(
  'a DOI comes with approval, shows everywhere, and gets only what readers get',
  async () => {
    const { datacite, community, admin, tab, send, settle, held, doiOf, keyOf, urlOf } =
      await registering({ types: ['thesis'] });
    const own = (id: string, need: ExtraField['need']): ExtraField => {
      return { id, label: id, kind: 'text', need, choices: [], datacite: 'description' };
    };
    const extraFields = [own('faculty', 'optional'), own('mark', 'hidden')];
    community.arc.community.setProfile({ ...DEFAULT_PROFILE, name: 'Linz & Graz', extraFields });
    community.arc.community.setReview(true);
    const approve = async () => {
      const { digest } = community.arc.submissions.find(keyOf(thesis))!.latest;
      await admin.post(`/records/${keyOf(thesis)}/approve`, { digest });
      await settle();
    };
    const extra = { faculty: 'Astronomy', mark: 'Barely passed' };
    const thesis = await send(
      paper(
        { title: 'Orbits <of> 火星', type: 'thesis', creators, extra },
        { files: [entryOf(dataFile('orbits.dat'))], embargo: '2999-01-01' },
      ),
    );
    const [doi, url] = [doiOf(thesis), urlOf(thesis)];
    expect((await admin.post(`/records/${keyOf(thesis)}/doi`)).status).toBe(422);
    expect(datacite.requests).toEqual([]);

    await approve();
    expect(held(thesis)).toMatchObject({ state: 'findable', url });
    for (const part of [
      '&lt;of&gt; 火星',
      'Astronomy',
      '<publisher>Linz &amp; Graz',
      'embargoedAccess',
    ])
      expect(held(thesis)!.xml).toContain(part);
    expect(held(thesis)!.xml).not.toMatch(/Barely|orbits\.dat|>0000</);
    expect((await tab.receipt(thesis.id)).doi).toEqual({ name: doi, registered: true });

    const page = await fetch(url);
    expect(page.headers.get('link')).toContain(`<https://doi.org/${doi}>; rel="cite-as"`);
    const html = await page.text();
    for (const part of [
      `"citation_doi" content="${doi}"`,
      `">${doi}</a>`,
      `"identifier":"https://doi.org/${doi}"`,
    ])
      expect(html).toContain(part);
    const oai = `/oai?verb=GetRecord&identifier=urn:x-kepler:${keyOf(thesis)}&metadataPrefix=`;
    const cited = ['txt', 'bib', 'ris', 'json'].map((ending) => `/cite/${keyOf(thesis)}.${ending}`);
    for (const path of [...cited, '/search.csv', `${oai}oai_dc`, `${oai}datacite`])
      expect(await textAt(community.url + path), path).toContain(doi);
    expect(await recordAt(url)).toMatchObject({ doi, registeredDoi: doi, metadata: { doi: '' } });
    expect(await community.titles(`https://doi.org/${doi.toUpperCase()}`)).toHaveLength(1);

    // The embargo's end needs no review, and the edit beside it does.
    const edit = await send(edited(thesis, { embargo: '' }, 'Unreviewed title'));
    expect(held(thesis)!.xml).toContain('openAccess');
    expect(JSON.stringify(datacite.requests)).not.toContain('Unreviewed');
    const metadata = { ...thesis.content.metadata, date: '1609', doi: '10.1000/publisher' };
    await send(edited(edit, { metadata, earlier: [currentVersion(thesis.content)] }));
    await approve();
    expect(held(thesis)!.xml).toMatch(/"IsVersionOf">10.1000\/publisher<.*<version>2</);
    expect(await recordAt(url)).toMatchObject({ doi: '10.1000/publisher', registeredDoi: doi });
    expect(await textAt(url)).toContain('DOI of this copy');
    expect(await textAt(`${community.url}${oai}oai_openaire`)).toContain(doi);
    expect(await textAt(`${community.url}/cite/${keyOf(thesis)}-v1.bib`)).not.toContain(doi);

    community.arc.community.setProfile({
      ...DEFAULT_PROFILE,
      extraFields: [own('faculty', 'hidden')],
    });
    await settle();
    expect(held(thesis)!.xml).not.toContain('Astronomy');
  },
);

withService(
  'a withdrawal leaves the citation, and a takedown or block leaves no text',
  async () => {
    const { community, admin, tab, send, settle, held, doiOf, keyOf, urlOf } = await registering({
      types: ['article'],
    });
    const article = await send(paper({ title: 'Snowflakes', abstract: 'Six corners', creators }));
    const expectGone = async () => {
      await settle();
      expect(held(article)!.state).toBe('registered');
      expect(held(article)!.xml! + (await textAt(urlOf(article)))).not.toMatch(
        /Snowfl|Johannes|Six/,
      );
      expect(await community.titles(doiOf(article))).toEqual([]);
    };
    community.arc.moderation.block(tab.identity.id, 'Spam');
    await expectGone();
    await community.arc.moderation.unblock(tab.identity.id);
    await settle();
    expect(held(article)).toMatchObject({ state: 'findable', xml: expect.stringContaining('Six') });

    await send(withdrawn(article));
    const page = await textAt(urlOf(article));
    for (const part of ['Snowflakes', 'Johannes', doiOf(article)]) {
      expect(page).toContain(part);
      expect(held(article)!.xml).toContain(part);
    }
    expect(page + held(article)!.xml).not.toContain('Six');
    expect(held(article)!.state).toBe('registered');
    expect((await tab.receipt(article.id)).citation).toBe('shown');
    await admin.post(`/records/${keyOf(article)}/takedown`, { reason: 'Libel' });
    await expectGone();
  },
);

withService(
  'only the rules or a request give a DOI, and new rules first say how many',
  async () => {
    const { datacite, community, admin, arrive, settle, doiOf, keyOf } = await registering();
    const report = (title: string, doi = '') => paper({ title, type: 'report', doi });
    const reports = [report('One'), report('Two')];
    const published = report('Published', '10.1000/1');
    const [asking, plain] = [paper('Asking', { doiPrefix: PREFIX }), paper('Plain')];
    const elsewhere = paper('Asks another community', { doiPrefix: '10.9999' });
    const printed = paper('Prints its own');
    printed.content.metadata.doi = doiOf(printed).toUpperCase();
    await arrive(...reports, published, asking, plain, elsewhere, printed);
    const given = async () => (await settle(), [...datacite.dois.keys()].toSorted());
    expect(await given()).toEqual([]);
    expect(await admin.text('/dois')).toContain('Report 2 records without one');

    const rules = { types: 'report', onRequest: 'true' };
    const asked = await admin.post('/dois', { ...rules, confirmed: '3' });
    expect(asked.mistake('confirmed')).toContain('4 existing records');
    expect(await given()).toEqual([]);
    await admin.post('/dois', { ...rules, confirmed: asked.value('confirmed')! });
    const expected = [...reports, asking, printed];
    expect(await given()).toEqual(expected.map(doiOf).toSorted());
    expect(datacite.dois.get(doiOf(printed))!.xml).not.toContain('IsVersionOf');

    expect((await admin.post(`/records/${keyOf(published)}/doi`)).text).toContain('a DOI already');
    await admin.post('/dois', {});
    await admin.post(`/records/${keyOf(plain)}/doi`);
    expect((await admin.post(`/records/${keyOf(plain)}/doi`)).status).toBe(422);
    expect(await given()).toEqual([...expected, plain].map(doiOf).toSorted());
    expect(await admin.text('/dois')).toMatch(/Registered 5Hidden/);

    // As if the first had come from the test service.
    const { dois } = community.arc;
    dois.assign({ ...dois.find(keyOf(plain))!, trial: 1 });
    const bag = join(testFolder(), 'bag');
    await kepler(['export', bag, '--data', community.data]);
    const table = readFileSync(join(bag, 'records.csv'), 'utf8');
    expect(table).toContain(`,${doiOf(asking)},`);
    expect(table).not.toContain(`,${doiOf(plain)},`);
    expect(table).toContain(`The DOI ${doiOf(plain)} is left out`);
    forgetTrials(community.arc);
    expect([await community.titles(doiOf(plain)), await community.titles(doiOf(asking))]).toEqual([
      [],
      ['Asking'],
    ]);
  },
);

withService(
  'a folder reserves a DOI before it publishes, and no other community gets it',
  async () => {
    const { community, datacite, settle } = await registering({ onRequest: true });
    const { community: other, admin } = await administered();
    const entry = (rest: object) => ({
      'a/record.json': titled('Tides', { requestDoi: true, ...rest }),
    });
    const folder = new Folder([other, community], entry({ withdrawn: true }));
    const [reserved] = (await folder.publish()).entry('a').dois!;
    expect(reserved).toMatchObject({ community: community.url, state: 'reserved' });
    expect(datacite.requests).toEqual([]);

    await folder.write(entry({})).publish();
    await settle();
    expect([...datacite.dois.keys()]).toEqual([reserved.doi]);
    expect(await other.hit('Tides')).toMatchObject({ doi: '' });
    const bag = join(testFolder(), 'bag');
    await kepler(['export', bag, '--data', community.data]);
    expect(readFileSync(join(bag, 'records.csv'), 'utf8')).toContain(reserved.doi);

    const publicUrl = community.url.replace('127.0.0.1', 'localhost');
    community.settings.publicUrl = publicUrl;
    await community.restart();
    expect((await folder.publish()).entry('a').dois).toEqual([
      { community: publicUrl, doi: reserved.doi, state: 'registered' },
    ]);

    const { stdout } = await folder.write(entry({ withdrawn: true })).run();
    expect(stdout).toContain(`DOI ${reserved.doi} (registered)`);
    expect(stdout).toContain('its page keeps the title');
    expect((await new Folder([other], entry({})).publish()).said('a')).toContain(
      'gives DOIs on request',
    );

    // Nothing of it shows where no account is set.
    const tab = await other.archivelet();
    const key = recordKey(tab.identity.id, (await tab.publish('Plain')).id);
    await expect.poll(() => other.titles('Plain')).toHaveLength(1);
    expect((await admin.open('/dois')).status).toBe(404);
    expect((await admin.post(`/records/${key}/doi`)).status).toBe(404);
    expect((await admin.text('')) + (await admin.text(`/records/${key}`))).not.toContain('DOI');
  },
);

withService('an embargo that ends with its author gone ends at DataCite too', async () => {
  const { community, tab, settle, held } = await registering({ types: ['article'] });
  const embargo = formatDay(systemClock() + 2 * DAY);
  const article = await tab.publish('Moons', [leftWithPortal(dataFile('moons.dat'))], { embargo });
  await expect.poll(() => tab.copyState(article.id)).toBe('held');
  tab.client.socket.disconnect();
  await settle();
  expect(held(article)!.xml).toContain('embargoedAccess');
  community.skew += 3 * DAY;
  openHeldFiles(community.arc);
  await settle();
  expect(held(article)!.xml).toMatch(/moons\.dat.*openAccess/);
});

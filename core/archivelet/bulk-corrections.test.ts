import { expect, test } from 'vitest';
import { Community } from '../../e2e/support/community.ts';
import { Device } from '../../e2e/support/device.ts';
import { textAt } from '../../e2e/support/portal.ts';
import { editInBulk, undoBulkEdit } from './bulk-edit.ts';

/** A reviewer has taken a name out of the subjects, and the author's device has heard of it. */
async function corrected() {
  const community = await Community.start();
  const ada = await Device.at(community);
  const id = await ada.publish({ title: 'A case', subjects: ['Sepsis', 'Patient Jane Roe'] });
  await ada.settled();
  const { key } = community.arc.records.byIdentifier(ada.store.identity!.id, id)!;
  const values = new Map([['subjects', ['Sepsis']]] as const);
  community.arc.moderation.correct(key, { target: 'listed', values, maker: 'Grace', note: '' });
  await expect.poll(() => ada.store.receipts.get(id)?.corrections).toHaveLength(1);
  const shown = async () => {
    await ada.settled();
    return JSON.parse(await textAt(`${community.url}/api/records/${key}`)).metadata.subjects;
  };
  expect(await shown()).toEqual(['Sepsis']);
  return { store: ada.store, id, shown };
}

test('adding to a list in bulk does not bring back what a reviewer took out of it', async () => {
  const { store, id, shown } = await corrected();
  await editInBulk(store, [id], { key: 'subjects', action: 'add', value: ['Medicine'] });
  expect(await shown()).not.toContain('Patient Jane Roe');
});

test('after a bulk edit and its Undo, readers get the corrected value as before', async () => {
  const { store, id, shown } = await corrected();
  const edit = await editInBulk(store, [id], { key: 'subjects', action: 'clear', value: [] });
  await shown();
  await undoBulkEdit(store, edit);
  expect(await shown()).toEqual(['Sepsis']);
});

import { edit, FIRST, published, SECOND, setCaching, story } from './story.ts';

story('a correction outlasts all but an edit of its field', async function* (world, ada) {
  const paper = await published(world, ada, FIRST);
  const first = paper.inTab.content!;
  yield world.correct(paper, 'listed');
  yield edit(world, paper, { files: [FIRST, SECOND], embargo: '2200-01-01' });
  yield edit(world, paper, { embargo: '' });
  yield setCaching(world, paper, 'link');
  yield world.setReview(true);
  yield edit(world, paper, { text: world.model.newText() });
  yield world.approve(paper);
  yield world.write(paper, first);
  yield world.approve(paper);
});

story('a restore shows nobody what was corrected before approval', async function* (world, ada) {
  yield world.setReview(true);
  const paper = await published(world, ada, FIRST);
  const backup = await world.backUp();
  yield world.correct(paper, 'waiting');
  yield world.restart(backup);
  yield world.goOnline(ada);
  yield world.correct(paper, 'listed');
  // Nor does a withdrawal get the author's text round the reviewer.
  const { content } = paper.inTab;
  yield world.write(paper);
  yield world.write(paper, content);
  yield world.approve(paper);
});

story('with review off, a withdrawal undoes no correction unseen', async function* (world, ada) {
  const paper = await published(world, ada, FIRST);
  const { content } = paper.inTab;
  yield world.correct(paper, 'listed');
  yield world.write(paper);
  yield world.write(paper, content);
  yield world.approve(paper);
});

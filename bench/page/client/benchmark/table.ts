// A table that scrolls sideways under its row names, and says so when it has to.
import type { Table } from '../../../table.ts';
import { element } from '../dom.ts';

function markOverflow({ parentElement, scrollLeft, scrollWidth, clientWidth }: Element): void {
  parentElement?.classList.toggle('overflows', scrollWidth > clientWidth);
  parentElement?.classList.toggle('has-earlier', scrollLeft > 0);
  parentElement?.classList.toggle('has-more', scrollWidth - scrollLeft > clientWidth + 1);
}

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) markOverflow(target);
    else resizes.unobserve(target);
  }
});

/** The label columns share one cell, which is narrow enough to stay in view on a phone. */
function rowName(scope: string, [first = '', ...rest]: readonly string[]): HTMLElement {
  return element(
    'th',
    { scope },
    first,
    ...rest.flatMap((label) => [' ', element('span', {}, label)]),
  );
}

export function tableElement(
  { title, columns, labelColumns, rows }: Table,
  id: string,
): HTMLElement {
  const head = element(
    'tr',
    {},
    rowName('col', columns.slice(0, labelColumns)),
    ...columns.slice(labelColumns).map((name) => element('th', { scope: 'col' }, name)),
  );
  const body = rows.map((row) =>
    element(
      'tr',
      {},
      rowName('row', row.slice(0, labelColumns)),
      ...row.slice(labelColumns).map((cell) => element('td', {}, cell)),
    ),
  );
  const scroller = element(
    'section',
    { id, className: 'scroller', tabIndex: 0, ariaLabel: `Table: ${title}` },
    element('table', {}, element('thead', {}, head), element('tbody', {}, ...body)),
  );
  resizes.observe(scroller);
  scroller.addEventListener('scroll', () => markOverflow(scroller));
  const hint = element('p', { className: 'scroll-hint' }, 'Scroll sideways for more columns →');
  return element('div', { className: 'table' }, hint, scroller);
}

// Each check gives the same answer in Chromium. The file's value is a line for each that fails.
const failures = [];

// check calls run with the top elements of some markup, and compares the results joined by "|".
function check(name, markup, run, want) {
  document.body.innerHTML = markup;
  let got;
  try {
    got = run(...document.body.children).map(String).join('|');
  } catch (error) {
    got = `threw ${error}`;
  }
  if (got !== want) failures.push(`${name}: got ${got}, want ${want}`);
}

function thrown(run) {
  try {
    run();
  } catch (error) {
    return error.name;
  }
}

function record(target, types) {
  const log = [];
  for (const type of types.split(' ')) target.addEventListener(type, (e) => log.push(`${type}:${e.target.id}`), true);
  return log;
}

check('named controls', '<form action="http://a.test/"><input name=action><input id=b><input type=image name=c></form>', (form) => [
  form.action.tagName, form.b === form[1], form.length, form.elements.b === form[1], form.elements.namedItem('c'),
  [...form].length, form.elements instanceof HTMLCollection, form.method, form.encoding,
], 'INPUT|true|2|true|null|2|true|get|application/x-www-form-urlencoded');

check('radio lists', '<form><input type=radio name=r value=a><input type=radio name=r value=b></form>', (form) => {
  const before = form.r.value;
  form.elements.r.value = 'b';
  return [before, form.r.value, form[1].checked, form.r instanceof RadioNodeList, form.r.length];
}, '|b|true|true|2');

check('requestSubmit', '<form><input id=i required><button id=b></button></form><button></button>', (form, outside) => {
  const log = record(form, 'invalid submit');
  form.addEventListener('submit', (e) => (log.push(e.submitter.id), e.preventDefault()));
  form.requestSubmit();
  form[0].value = 'x';
  form.requestSubmit(form[1]);
  return [log, thrown(() => form.requestSubmit(form[0])), thrown(() => form.requestSubmit(outside))];
}, 'invalid:i,submit:,b|TypeError|NotFoundError');

check('reset', '<form><input value=a><textarea>b</textarea><select><option>c<option>d</select><output>e</output></form>', (form) => {
  for (const control of form) control.value = 'd';
  const changed = [...form].map((c) => c.value);
  form.reset();
  return [changed, [...form].map((c) => c.value)];
}, 'd,d,d,d|a,b,c,e');

check('value modes', '<input type=checkbox><input type=file><input type=nonsense>', (box, file, text) => {
  const on = box.value;
  box.value = 'x';
  text.value = null;
  return [on, box.getAttribute('value'), thrown(() => (file.value = 'x')), file.files.length, text.files, text.type, text.value];
}, 'on|x|InvalidStateError|0|null|text|');

check('range defaults', '<input type=range><input type=range value=150>', (plain, high) => {
  plain.value = 70;
  plain.max = 60;
  plain.max = 100;
  return [plain.value, high.value];
}, '60|100');

check('numbers and dates', '<input type=number step=0.1 value=0.2><input type=date><input type=month value=1971-02><input>', (n, d, m, text) => {
  n.stepUp();
  d.valueAsDate = new Date(86400000);
  return [n.value, d.value, d.valueAsNumber, m.valueAsNumber, m.valueAsDate.toISOString(), text.valueAsNumber, thrown(() => text.stepUp())];
}, '0.3|1970-01-02|86400000|13|1971-02-01T00:00:00.000Z|NaN|InvalidStateError');

check('selection', '<input><input type=email>', (text, email) => {
  text.value = 'abcdef';
  const end = text.selectionStart;
  text.setSelectionRange(1, 3, 'backward');
  const direction = text.selectionDirection;
  text.setRangeText('XYZ');
  return [end, direction, text.value, text.selectionStart, text.selectionEnd, email.selectionStart, thrown(() => email.setSelectionRange(0, 0))];
}, '6|backward|aXYZdef|1|4|null|InvalidStateError');

check('options', '<select></select>', (select) => {
  select.add(new Option('B', 'b'));
  select.add(new Option('A'), 0);
  const kept = select.value;
  select.options[3] = new Option('D', 'd', false, true);
  const grown = [select.length, select.selectedIndex, select[3].index, select.selectedOptions[0].text];
  select.options.length = 2;
  select.remove(0);
  return [kept, grown, select.value, select.type, new Option() instanceof HTMLOptionElement];
}, 'b|4,3,3,D|b|select-one|true');

check('custom validity', '<fieldset><input></fieldset>', (set) => {
  const field = set.elements[0];
  field.setCustomValidity('no');
  const invalid = [field.validity.customError, field.validity.valid, field.validationMessage, field.checkValidity(), set.matches(':invalid')];
  set.disabled = true;
  return [invalid, field.willValidate, field.checkValidity()];
}, 'true,false,no,false,true|false|true');

check('click', '<label id=l><input type=checkbox id=c></label>', (label) => {
  const log = record(label, 'click input change');
  label.click();
  label.control.addEventListener('click', (e) => (log.push(label.control.checked, e.isTrusted), e.preventDefault()));
  label.control.click();
  return [log, label.control.checked, label.control.labels[0] === label];
}, 'click:l,click:c,input:c,change:c,click:c,false,false|true|true');

check('focus', '<div><input id=a><p id=b tabindex=-1></p><p></p><input style="display:none"></div>', (box) => {
  const log = record(box, 'focus focusin blur focusout');
  for (const child of box.children) child.focus();
  return [log, document.activeElement.id];
}, 'focus:a,focusin:a,blur:a,focusout:a,focus:b,focusin:b|b');

check('dialog', '<dialog><form method=dialog><button id=b value=ok></button></form></dialog>', (dialog) => {
  dialog.showModal();
  const shown = [dialog.open, dialog.matches(':modal'), document.activeElement.id, thrown(() => dialog.show())];
  document.activeElement.click();
  return [shown, dialog.open, dialog.matches(':modal'), dialog.returnValue];
}, 'true,true,b,InvalidStateError|false|false|ok');

check('popover', '<button></button><p popover></p>', (button, popover) => {
  button.popoverTargetElement = popover;
  button.click();
  return [popover.popover, popover.matches(':popover-open'), popover.togglePopover(), thrown(() => button.showPopover())];
}, 'auto|true|false|NotSupportedError');

check('gauges', '<progress max=4 value=9></progress><progress></progress><meter min=2 max=6 low=1></meter>', (done, unknown, meter) => [
  done.value, done.position, unknown.position, meter.value, meter.low, meter.optimum,
], '4|1|-1|2|2|4');

failures.join('\n');

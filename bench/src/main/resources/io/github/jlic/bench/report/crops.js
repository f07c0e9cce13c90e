// The slider between two crops.

function startCrops({showcases, curves, anchor}) {
  if (showcases.length === 0) {
    byId('crops').hidden = true;
    return;
  }
  const ORIGINAL = -1;
  const state = {image: 0, size: 0, left: 0, right: anchor === 0 ? ORIGINAL : anchor};

  function showSide(side, shots, avoid) {
    // A codec may not reach this size. Another stands in for it, and the choice is kept for the next size.
    const shot = shots.find(({curve}) => curve === state[side]) ?? shots.find(({curve}) => curve !== avoid);
    const choices = shots.map(({curve}) => [curve, curves[curve]?.name ?? 'Original']);
    fillSelect(side, choices, shot.curve, curve => update({[side]: curve}));
    byId(`${side}-crop`).src = shot.png;
    byId(`${side}-caption`).textContent = shot.caption;
    return shot.curve;
  }

  function update(change) {
    Object.assign(state, change);
    const showcase = showcases[state.image];
    const sizes = [...new Set(showcase.shots.map(shot => shot.targetBpp))].sort((a, b) => a - b);
    const size = Math.min(state.size, sizes.length - 1);
    const shots = [
      ...showcase.shots.filter(shot => shot.targetBpp === sizes[size]),
      {curve: ORIGINAL, png: showcase.original, caption: 'not compressed'},
    ];
    fillSwitch('size', sizes.map((bpp, index) => [index, `${bpp} bpp`]), size, size => update({size}));
    showSide('right', shots, showSide('left', shots, state.right));
  }

  fillSelect('image', showcases.map(({image}, index) => [index, image]), 0, image => update({image}));
  byId('divider').oninput = ({target}) => byId('viewer').style.setProperty('--split', `${target.value}%`);
  update({});
}

// The two charts. Both are drawn on a canvas, where names can only be text.

const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const axisTitle = text => ({display: true, text});

function drawChart(id, configuration) {
  Chart.defaults.font.family = 'system-ui, sans-serif';
  Chart.defaults.font.size = 13;
  Chart.defaults.color = themeColour('--soft');
  Chart.defaults.borderColor = themeColour('--line');
  Chart.defaults.animation = false;
  Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.plugins.legend.display = false;
  Chart.defaults.interaction = {mode: 'nearest', intersect: false, axis: 'xy'};
  Chart.getChart(id)?.destroy();
  new Chart(id, {type: 'scatter', ...configuration});
}

/** A logarithmic axis with ticks at 1, 2 and 5 times the powers of ten. */
function logAxis(title, label) {
  return {
    type: 'logarithmic',
    title: axisTitle(title),
    ticks: {callback: label, autoSkipPadding: 12, maxRotation: 0},
    afterBuildTicks: axis => {
      const values = [];
      for (let power = Math.floor(Math.log10(axis.min)); 10 ** power <= axis.max; power++) {
        values.push(...[1, 2, 5].map(digit => Number(`${digit}e${power}`)));
      }
      axis.ticks = values.filter(value => value >= axis.min && value <= axis.max).map(value => ({value}));
    },
  };
}

function drawCurves(curves, {metric, hidden, logarithmic}) {
  const datasets = curves.map((curve, index) => ({
    label: curve.name,
    data: metric.points[index].map(point => ({...point, x: point.bpp, y: point.decibels})),
    hidden: hidden.has(index),
    showLine: true,
    cubicInterpolationMode: 'monotone',
    borderColor: curve.colour,
    backgroundColor: curve.colour,
    borderWidth: curve.ours ? 3.2 : 1.6,
    borderDash: curve.published ? [6, 4] : [],
    pointRadius: curve.ours ? 3 : 2.2,
    pointHoverRadius: 6,
  }));
  const describe = ({raw, datasetIndex}) => {
    const setting = curves[datasetIndex].settings[raw.setting];
    const decibels = `${raw.y.toFixed(2)}${metric.unit}`;
    return [
      `${raw.x.toFixed(3)} bpp`,
      `${metric.label} ${raw.value !== raw.y ? `${raw.value.toFixed(4)} (${decibels})` : decibels}`,
      ...(setting === undefined ? [] : [`setting ${setting}`]),
    ];
  };
  const rate = 'Bits per pixel';
  drawChart('curves', {
    data: {datasets},
    options: {
      scales: {
        x: logarithmic ? logAxis(rate, String) : {min: 0, title: axisTitle(rate)},
        y: {title: axisTitle(metric.axis)},
      },
      plugins: {tooltip: {displayColors: false, callbacks: {title: ([item]) => item.dataset.label, label: describe}}},
    },
  });
}

/** Writes each mark's name next to it, on the first side where it covers no other. */
const markNames = {
  id: 'names',
  afterDatasetsDraw(chart) {
    const {ctx, chartArea} = chart;
    const marks = chart.data.datasets.map((_, index) => chart.getDatasetMeta(index).data[0]);
    const taken = marks.map(({x, y}) => ({x: x - 7, y, width: 14}));
    const isFree = box => box.x >= chartArea.left && box.x + box.width <= chartArea.right && !taken.some(other =>
      Math.abs(box.y - other.y) < 14 && box.x < other.x + other.width && other.x < box.x + box.width);
    ctx.font = '13px system-ui, sans-serif';
    ctx.textBaseline = 'middle';
    ctx.fillStyle = themeColour('--ink');
    chart.data.datasets.forEach(({label}, index) => {
      const {x, y} = marks[index];
      const width = ctx.measureText(label).width;
      const places = [[12, 0], [-12 - width, 0], [-width / 2, -17], [-width / 2, 18]]
        .map(([across, down]) => ({x: x + across, y: y + down, width}));
      const place = places.find(isFree) ?? places[0];
      taken.push(place);
      ctx.fillText(label, place.x, place.y);
    });
  },
};

function drawSpeed(curves, {metric, anchor, direction}) {
  const datasets = curves.flatMap((curve, index) => {
    const time = curve.times[direction];
    const percent = metric.figures[anchor][index].percent;
    return time === undefined || percent === undefined ? [] : [{
      label: curve.name,
      data: [{x: time.seconds, y: percent, text: time.text}],
      backgroundColor: curve.colour,
      pointRadius: curve.ours ? 8 : 6,
      pointHoverRadius: 9,
      clip: false,
    }];
  });
  const times = datasets.map(dataset => dataset.data[0].x);
  const duration = seconds => seconds < 1 ? `${Number((1000 * seconds).toPrecision(3))} ms` : `${seconds} s`;
  drawChart('speed', {
    data: {datasets},
    plugins: [markNames],
    options: {
      scales: {
        x: {
          ...logAxis(`Time to ${direction}`, duration),
          ...(times.length > 0 && {min: Math.min(...times) / 1.6, max: Math.max(...times) * 1.6}),
        },
        y: {grace: '8%', title: axisTitle(`BD-rate against ${curves[anchor].name}`), ticks: {callback: value => `${value}%`}},
      },
      plugins: {tooltip: {displayColors: false, callbacks: {
        title: ([item]) => item.dataset.label,
        label: ({raw}) => [`BD-rate ${raw.y.toFixed(1)}%`, `${direction} ${raw.text}`],
      }}},
    },
  });
}

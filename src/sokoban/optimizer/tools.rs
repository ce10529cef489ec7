//! Shares the optimizer's time among its tools, in proportion to what each has lately gained.

use super::choice::Shape;
use crate::search::Objective;
use crate::sokoban::exact::Metric;

const SHAPES: [Shape; 7] = [
    Shape::Boxes(1),
    Shape::Boxes(2),
    Shape::Boxes(3),
    Shape::Boxes(5),
    Shape::Window,
    Shape::Vicinity(1),
    Shape::Vicinity(2),
];

/// A tool's record fades over about this many nodes.
const RECALL: f64 = 60_000.0;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Rearrange,
    Replan(Shape, Metric),
}

struct Record {
    tool: Tool,
    spent: f64,
    gained: f64,
}

pub(super) struct Tools {
    records: Vec<Record>,
}

impl Tools {
    /// Ignoring walks makes a search far cheaper, and fewer pushes often mean fewer moves, so
    /// every shape is there in both metrics.
    pub(super) fn new(metric: Metric) -> Self {
        let replans = |metric| SHAPES.map(|shape| Tool::Replan(shape, metric));
        let tools = [Tool::Rearrange]
            .into_iter()
            .chain(replans(Metric::PUSHES_ONLY))
            .chain(replans(metric));
        Self { records: tools.map(|tool| Record { tool, spent: 0.0, gained: 0.0 }).collect() }
    }

    /// The tool that has had the least for what it has gained, and its index.
    pub(super) fn pick(&self, aim: Metric, wastes_pushes: bool) -> (usize, Tool) {
        let pushes_can_fall = wastes_pushes && aim != Metric::of(Objective::Pushes);
        let debt = |record: &Record| {
            let (counts_walks, outlay) = match record.tool {
                Tool::Rearrange => (true, 0.0),
                Tool::Replan(Shape::Boxes(1), metric) => (metric.counts_walks(), 0.0),
                Tool::Replan(Shape::Vicinity(strays), metric) => {
                    (metric.counts_walks(), 2000.0 * strays as f64)
                }
                Tool::Replan(_, metric) => (metric.counts_walks(), 300.0),
            };
            let hope = match (counts_walks, aim.counts_walks()) {
                (false, _) if !pushes_can_fall => return f64::INFINITY,
                (true, false) => 0.15,
                (false, true) => 0.7,
                _ => 2.0,
            };
            (record.spent + outlay) / (record.gained + hope)
        };
        let debts = self.records.iter().map(debt).enumerate();
        let index = debts.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        (index, self.records[index].tool)
    }

    pub(super) fn record(&mut self, index: usize, nodes: u64, gain: usize) {
        let fade = RECALL / (RECALL + nodes as f64);
        for record in &mut self.records {
            (record.spent, record.gained) = (record.spent * fade, record.gained * fade);
        }
        self.records[index].spent += nodes as f64;
        self.records[index].gained += gain as f64;
    }
}

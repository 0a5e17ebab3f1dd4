//! Steps down the gradient: Muon for the hidden matrices, and Adam for the rest.

use super::model::{Kind, Model};
use ndarray::{Array2, Zip};

const DECAY: f32 = 0.02;
/// How far the average goes towards the weights at each step.
const AVERAGING: f32 = 0.02;

pub struct Optimiser {
    /// Of recent weights. It is steadier than they are, so it is what plays and what is saved.
    pub average: Model,
    /// For each part, the running means of its gradient and of the square of that.
    moments: Vec<[Array2<f32>; 2]>,
}

/// Brings every singular value near 1, by Newton-Schulz iteration.
fn orthogonalised(matrix: Array2<f32>) -> Array2<f32> {
    let mut matrix: Array2<f32> = &matrix / (matrix.pow2().sum().sqrt() + 1e-6);
    for _ in 0..4 {
        let gram: Array2<f32> = matrix.t().dot(&matrix);
        matrix = matrix.dot(&(2.0315 * gram.dot(&gram) - 4.775 * gram)) + 3.4445 * matrix;
    }
    matrix
}

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        let mut average: Model = model.clone();
        let zeros = |(_, part): &(Kind, &mut Array2<f32>)| [(); 2].map(|()| Array2::zeros(part.dim()));
        let moments: Vec<[Array2<f32>; 2]> = average.parts().iter().map(zeros).collect();
        Self { average, moments }
    }

    pub fn descend(&mut self, model: &mut Model, mut gradient: Model, rate: f32) {
        let parts = model.parts().into_iter().zip(gradient.parts()).zip(self.average.parts());
        for ((((kind, weights), (_, slopes)), (_, average)), [mean, square]) in parts.zip(&mut self.moments) {
            // The tiny terms keep unused weights clear of slow subnormal numbers.
            Zip::from(&mut *mean).and(&mut *square).and(&*slopes).for_each(|mean, square, slope| {
                *mean = 0.9 * *mean + 0.1 * slope + 1e-12;
                *square = 0.99 * *square + 0.01 * slope * slope + 1e-12;
            });
            let step: Array2<f32> = match kind {
                Kind::Hidden => orthogonalised(&*mean + 0.1 * &*slopes) * (mean.nrows() as f32).sqrt() / 4.0,
                Kind::Rows | Kind::Output => &*mean / (square.sqrt() + 1e-3),
            };
            Zip::from(weights).and(average).and(&step).for_each(|weight, average, step| {
                *weight -= rate * (step + DECAY * *weight);
                *average += AVERAGING * (*weight - *average);
            });
        }
    }
}

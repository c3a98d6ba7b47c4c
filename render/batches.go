package render

// batches groups the indexes of agents by how they are drawn, since changing
// colour is what costs. Its memory serves frame after frame.
type batches [][]int32

// reset leaves n empty batches.
func (b *batches) reset(n int) {
	for len(*b) < n {
		*b = append(*b, nil)
	}
	for i := range *b {
		(*b)[i] = (*b)[i][:0]
	}
}

func (b batches) add(batch, agent int) { b[batch] = append(b[batch], int32(agent)) }

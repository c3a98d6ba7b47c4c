package lists

// Sort is a stable merge sort, which allocates only for more than a dozen items.
// Each type that package slices sorts adds about 4 KB to the download, and this a tenth of that.
func Sort[T any](list []T, compare func(a, b T) int) {
	var spare []T
	if len(list) > shortRun {
		spare = make([]T, len(list)/2)
	}
	mergeSort(list, spare, compare)
}

// shortRun is the most items that are quicker to insert one by one.
const shortRun = 12

func mergeSort[T any](list, spare []T, compare func(a, b T) int) {
	if len(list) <= shortRun {
		for i := range list {
			for k := i; k > 0 && compare(list[k], list[k-1]) < 0; k-- {
				list[k], list[k-1] = list[k-1], list[k]
			}
		}
		return
	}
	right := len(list) / 2
	mergeSort(list[:right], spare, compare)
	mergeSort(list[right:], spare, compare)
	for to, left := 0, spare[:copy(spare, list[:right])]; len(left) > 0; to++ {
		if right < len(list) && compare(list[right], left[0]) < 0 {
			list[to], right = list[right], right+1
		} else {
			list[to], left = left[0], left[1:]
		}
	}
}

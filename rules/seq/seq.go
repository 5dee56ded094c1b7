// Package seq has the few operations on slices that package slices lacks. None
// changes its argument, and an empty result is nil.
package seq

import "slices"

// Map returns the outcome of f for every item.
func Map[T, U any](items []T, f func(T) U) []U {
	outcomes := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		outcomes = append(outcomes, f(item))
	}
	return outcomes
}

// Filter returns the items that pass a test.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// First returns the first item that passes a test, or else the zero value.
func First[T any](items []T, is func(T) bool) (first T) {
	if i := slices.IndexFunc(items, is); i >= 0 {
		return items[i]
	}
	return first
}

// Union returns a, and then those of b whose names are new.
func Union[T any](a, b []T, name func(T) string) []T {
	if len(b) == 0 {
		return a
	}
	named := make(map[string]bool, len(a))
	for _, item := range a {
		named[name(item)] = true
	}
	a = slices.Clip(a)
	for _, item := range b {
		if !named[name(item)] {
			named[name(item)] = true
			a = append(a, item)
		}
	}
	return a
}

// Distinct returns each item once, in the order in which they first come.
func Distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return Filter(items, func(item T) bool {
		fresh := !seen[item]
		seen[item] = true
		return fresh
	})
}

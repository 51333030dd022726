/** The way in: see {@link io.cairn.Cairn}. */
@NullMarked
package io.cairn;

import org.jspecify.annotations.NullMarked;

/** Secondary indexes: what their entries look like, and which of them a condition needs. */
@NullMarked
package io.cairn.index;

import org.jspecify.annotations.NullMarked;

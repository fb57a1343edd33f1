package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.KeyedStateStore;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The state of triggers and window functions. It has no table: a window's operator keeps each window's row with the
 * window, puts it here before calling user code, and takes it back afterwards.
 */
public final class WindowStates implements KeyedStateStore, Slots {
    private final StateRegistry registry;
    private final WindowRowForm form;
    private @Nullable Object row;

    public WindowStates(BackendContext context) {
        form = new WindowRowForm(context);
        registry = form.registry();
    }

    /** The shape of a row, for an operator that keeps rows in a table. */
    public StateShape shape() {
        return new StateShape.WindowRow(this);
    }

    Form form() {
        return form;
    }

    /** Null stands for a window that has no state. */
    public void enter(@Nullable Object windowRow) {
        row = windowRow;
    }

    public @Nullable Object row() {
        return row;
    }

    /** Moves one piece of state from another window's row into the current one, and returns what is left of that row. */
    public @Nullable Object merge(StateDescriptor<?, ?> descriptor, @Nullable Object otherRow) throws Exception {
        if (descriptor.getTtlConfig().isEnabled()) {
            throw new UnsupportedOperationException(descriptor
                    + " cannot be merged. A window's state goes with the window, and needs no time to live.");
        }
        MergingHandle handle = (MergingHandle) getPartitionedState(descriptor);
        int slot = registry.slotOf(descriptor);
        Object other = Rows.get(otherRow, slot);
        if (other != null) {
            handle.mergeFrom(other instanceof WindowRowForm.Unread unread ? form.contentsOf(unread, slot) : other);
        }
        return Rows.with(otherRow, slot, null, registry.width());
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        return registry.handle(descriptor, this);
    }

    @Override
    public @Nullable Object get(int slot) {
        Object contents = Rows.get(row, slot);
        if (contents instanceof WindowRowForm.Unread unread) {
            contents = form.contentsOf(unread, slot);
            set(slot, contents);
        }
        return contents;
    }

    @Override
    public void set(int slot, @Nullable Object value) {
        row = Rows.with(row, slot, value, registry.width());
    }
}

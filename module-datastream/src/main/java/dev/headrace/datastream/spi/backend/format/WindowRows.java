package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.handles.MergingHandle;
import dev.headrace.datastream.spi.backend.handles.Rows;
import dev.headrace.datastream.spi.backend.handles.Slots;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.WindowStates;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import org.jspecify.annotations.Nullable;

/** The {@link WindowStates} of every back end. */
public final class WindowRows implements WindowStates, Slots {
    private final StateRegistry registry;
    private final WindowRowForm form;
    private @Nullable Object row;

    public WindowRows(BackendContext context) {
        form = new WindowRowForm(context);
        registry = form.registry();
    }

    @Override
    public StateShape shape() {
        return new StateShape.WindowRow(this);
    }

    Form form() {
        return form;
    }

    @Override
    public void enter(@Nullable Object windowRow) {
        row = windowRow;
    }

    @Override
    public @Nullable Object row() {
        return row;
    }

    @Override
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

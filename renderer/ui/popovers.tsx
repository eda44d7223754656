import type { ReactNode } from "react";
import {
  DialogTrigger,
  Menu,
  MenuItem,
  MenuTrigger,
  Popover,
  type PopoverProps,
} from "react-aria-components";

interface Props extends Pick<PopoverProps, "placement"> {
  /** The button that opens it. */
  trigger: ReactNode;
}

export function Flyout({
  trigger,
  label,
  placement = "bottom start",
  children,
}: Props & { label: string; children: ReactNode }) {
  return (
    <DialogTrigger>
      {trigger}
      <Popover className="popover flyout" aria-label={label} placement={placement} offset={4}>
        {children}
      </Popover>
    </DialogTrigger>
  );
}

export interface Action {
  title: string;
  run(): unknown;
  isDisabled?: boolean;
}

export function ActionMenu({
  trigger,
  actions,
  placement = "bottom end",
}: Props & { actions: readonly Action[] }) {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className="popover" placement={placement} offset={4}>
        <Menu className="menu">
          {actions.map(({ title, run, isDisabled }) => (
            <MenuItem key={title} isDisabled={isDisabled} onAction={() => run()}>
              {title}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

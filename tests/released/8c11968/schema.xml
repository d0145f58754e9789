<schema version="1">
  <command name="balance">
    <slot type="account" name="account" />
  </command>
  <command name="branch">
    <slot type="city" name="city" />
  </command>
  <type name="account" />
  <type name="city" />
</schema>
